-- An entry that an account says is its own. It stays out of the tournament's log, which the organizer reads.
CREATE TABLE claims (
    tournament_id uuid NOT NULL,
    entrant_id uuid NOT NULL,
    account_id uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
    -- The seat token that it was made with, which may have ended since.
    token_id uuid NOT NULL,
    PRIMARY KEY (tournament_id, entrant_id),
    UNIQUE (account_id, tournament_id),
    FOREIGN KEY (tournament_id, entrant_id) REFERENCES entrants ON DELETE CASCADE
);

-- The accounts whose record anyone may read.
CREATE TABLE public_records (
    account_id uuid PRIMARY KEY REFERENCES accounts ON DELETE CASCADE
);
