ALTER TABLE idempotency_records DROP COLUMN subject_id;
