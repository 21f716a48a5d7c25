ALTER TABLE playtests DROP COLUMN rules_hash;
