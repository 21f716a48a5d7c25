ALTER TABLE webhooks DROP COLUMN key_id, DROP COLUMN paused_until;
ALTER TABLE study_invitations DROP COLUMN key_id;
