DROP TABLE solo_sessions, solo_rules;
