-- A hash of what the game's row in a file last read as, which tells an edit of the file from an edit of the game.
-- Null if it was not imported, or was imported by Herald 0.1.0.
ALTER TABLE playtests ADD COLUMN imported_as bigint;
