-- An invitation leads to anything that has members.
ALTER TABLE study_invitations RENAME TO invitations;
ALTER TABLE invitations RENAME study_id TO stream_id;

ALTER TABLE members DROP CONSTRAINT members_role_check,
    ADD CONSTRAINT members_role_check CHECK (role IN ('organizer', 'scorekeeper', 'tester', 'door'));
