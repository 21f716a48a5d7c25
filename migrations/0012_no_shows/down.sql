ALTER TABLE matches DROP COLUMN no_shows;
