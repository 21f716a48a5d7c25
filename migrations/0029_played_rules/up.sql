-- The rules that a game in Herald was played under, as `pars` knows them. A challenge's are not its player's own.
ALTER TABLE playtests ADD COLUMN rules_hash bytea;
