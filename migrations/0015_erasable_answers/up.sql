-- What a kept answer is about, so that it is erased with that: the id in its request's URL, or else its own first id.
ALTER TABLE idempotency_records ADD COLUMN subject_id uuid;
CREATE INDEX ON idempotency_records (subject_id) WHERE subject_id IS NOT NULL;
