ALTER TABLE study_invitations DROP COLUMN barred;
