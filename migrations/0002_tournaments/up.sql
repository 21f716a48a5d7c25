-- All but the sign-up code follows from the log and the entrants' names.
CREATE TABLE tournaments (
    id uuid PRIMARY KEY REFERENCES streams ON DELETE CASCADE,
    -- Staff show the link again and again, so it is not hashed. It lets someone enter and nothing else.
    sign_up_code text,
    name text NOT NULL DEFAULT '',
    status text NOT NULL DEFAULT '',
    rated boolean NOT NULL DEFAULT false,
    -- JSON, ready to serve.
    summary text NOT NULL DEFAULT '',
    standings bytea NOT NULL DEFAULT '',
    -- The entrants in the order of the standings, and their ranks.
    ranking uuid[] NOT NULL DEFAULT '{}',
    ranks bigint[] NOT NULL DEFAULT '{}'
);

-- The standings are rewritten with every result and read all the time, and lz4 is several times faster both ways.
DO $$ BEGIN
    ALTER TABLE tournaments ALTER standings SET COMPRESSION lz4, ALTER ranking SET COMPRESSION lz4,
        ALTER ranks SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN NULL;
END $$;

CREATE TABLE entrants (
    tournament_id uuid NOT NULL REFERENCES streams ON DELETE CASCADE,
    id uuid NOT NULL,
    -- The same person across one organizer's tournaments.
    player_id uuid NOT NULL,
    name text NOT NULL,
    folded_name text NOT NULL,
    -- Oldest first, one for each rename in the log.
    former_names text[] NOT NULL,
    PRIMARY KEY (tournament_id, id)
);
CREATE INDEX ON entrants (player_id);

-- Where each entrant is in each round, and how it went. A bye has no match. It follows from the log.
CREATE TABLE tournament_seats (
    tournament_id uuid NOT NULL REFERENCES streams ON DELETE CASCADE,
    entrant_id uuid NOT NULL,
    round integer NOT NULL,
    match_id uuid,
    table_number integer,
    seat integer,
    place integer,
    by_bot boolean NOT NULL,
    PRIMARY KEY (tournament_id, entrant_id, round)
);
CREATE INDEX ON tournament_seats (match_id);
