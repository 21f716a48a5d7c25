ALTER TABLE playtests DROP COLUMN imported_as;
