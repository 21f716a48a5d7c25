ALTER TABLE members DROP COLUMN willing;
