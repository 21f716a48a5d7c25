DELETE FROM members WHERE role = 'door';
ALTER TABLE members DROP CONSTRAINT members_role_check,
    ADD CONSTRAINT members_role_check CHECK (role IN ('organizer', 'scorekeeper', 'tester'));

DELETE FROM invitations WHERE stream_id NOT IN (SELECT id FROM studies);
ALTER TABLE invitations RENAME stream_id TO study_id;
ALTER TABLE invitations RENAME TO study_invitations;
