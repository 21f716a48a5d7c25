-- A day's, or a study's.
CREATE TABLE challenges (
    id uuid PRIMARY KEY,
    day date UNIQUE,
    study_id uuid REFERENCES streams ON DELETE CASCADE,
    name text,
    -- The rules, the kingdom and the seed.
    setup json NOT NULL,
    opens_at timestamptz NOT NULL,
    closes_at timestamptz,
    CHECK ((day IS NULL) <> (study_id IS NULL))
);
CREATE INDEX challenges_by_study ON challenges (study_id, id);

-- Each account's first try. It stays used when its game is deleted.
CREATE TABLE challenge_tries (
    challenge_id uuid NOT NULL REFERENCES challenges ON DELETE CASCADE,
    account_id uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
    game_id uuid REFERENCES streams ON DELETE SET NULL,
    PRIMARY KEY (challenge_id, account_id)
);
CREATE INDEX challenge_tries_by_account ON challenge_tries (account_id);
CREATE INDEX challenge_tries_by_game ON challenge_tries (game_id);
