-- The API key that made it. It is no foreign key, since it is still shown once that key is revoked.
ALTER TABLE webhooks ADD COLUMN key_id uuid;
ALTER TABLE study_invitations ADD COLUMN key_id uuid;
CREATE INDEX ON study_invitations (key_id) WHERE key_id IS NOT NULL;

-- The receiver has asked to be sent nothing before this.
ALTER TABLE webhooks ADD COLUMN paused_until timestamptz;
