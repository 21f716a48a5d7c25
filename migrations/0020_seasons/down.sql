ALTER TABLE tournaments DROP disqualified;
ALTER TABLE streams DROP season_id;
DROP TABLE seasons;
