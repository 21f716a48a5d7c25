-- The seats of those who did not turn up.
ALTER TABLE matches ADD COLUMN no_shows json NOT NULL DEFAULT '[]';
