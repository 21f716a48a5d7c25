DROP TABLE claims, public_records;
