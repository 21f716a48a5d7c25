DROP TABLE formulas, playtests, playtest_imports, study_invitations, studies;
