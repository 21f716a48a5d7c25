ALTER TABLE bell_games DROP COLUMN ended_early;
