-- `herald check --repair` of the earlier release fills it again.
ALTER TABLE tournaments ADD COLUMN standings bytea NOT NULL DEFAULT '';
