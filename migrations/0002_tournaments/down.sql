DROP TABLE tournament_seats, entrants, tournaments;
