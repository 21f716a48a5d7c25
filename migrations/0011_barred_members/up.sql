-- The accounts that were removed from the study while the invitation stood, and cannot come back by it.
ALTER TABLE study_invitations ADD COLUMN barred uuid[] NOT NULL DEFAULT '{}';
