CREATE TABLE bell_games (
    id uuid PRIMARY KEY REFERENCES streams ON DELETE CASCADE,
    -- Freed when the game is over.
    code text UNIQUE,
    -- The player whose seat token may host.
    host_player_id uuid,
    -- Follows from the log; kept for lists.
    status text NOT NULL
);

-- Deleting an account erases its player's name. The seat lives on in the log.
CREATE TABLE bell_players (
    id uuid PRIMARY KEY,
    game_id uuid NOT NULL REFERENCES streams ON DELETE CASCADE,
    account_id uuid REFERENCES accounts ON DELETE CASCADE,
    name text NOT NULL
);
CREATE INDEX ON bell_players (game_id);
CREATE INDEX ON bell_players (account_id, game_id);

-- Which instance times a game. No lease should outlive a crash of the database, so renewing one need not wait for the disk.
CREATE UNLOGGED TABLE bell_leases (
    game_id uuid PRIMARY KEY REFERENCES streams ON DELETE CASCADE,
    instance uuid NOT NULL,
    url text NOT NULL,
    expires_at timestamptz NOT NULL
);
