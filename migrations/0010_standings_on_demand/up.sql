-- Standings are worked out when somebody asks. Only the final ranks are kept, for players' histories.
ALTER TABLE tournaments DROP COLUMN standings;
UPDATE tournaments SET ranking = '{}', ranks = '{}' WHERE status <> 'finished';
