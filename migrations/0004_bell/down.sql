DROP TABLE bell_leases, bell_players, bell_games;
