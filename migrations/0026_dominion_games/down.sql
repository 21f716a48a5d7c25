ALTER TABLE playtests DROP COLUMN game_id;
DROP TABLE dominion_games;
