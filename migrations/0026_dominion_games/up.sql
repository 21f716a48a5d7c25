-- For lists, leaderboards and the count beside a fit. Each row follows from its game's log.
CREATE TABLE dominion_games (
    id uuid PRIMARY KEY REFERENCES streams ON DELETE CASCADE,
    -- Null for a guest's.
    owner_id uuid REFERENCES accounts ON DELETE CASCADE,
    -- A game outlives its study and its challenge, so these two refer to nothing.
    study_id uuid,
    -- Only for the try that counts.
    challenge_id uuid,
    status text NOT NULL,
    misplayed boolean NOT NULL,
    score integer,
    turns integer NOT NULL,
    -- In lower case.
    rules text NOT NULL,
    kingdom text[] NOT NULL,
    started_at timestamptz NOT NULL,
    summary json NOT NULL
);
CREATE INDEX dominion_games_by_owner ON dominion_games (owner_id, id);
CREATE INDEX dominion_games_by_study ON dominion_games (study_id) WHERE study_id IS NOT NULL;
CREATE INDEX dominion_games_by_challenge ON dominion_games (challenge_id) WHERE challenge_id IS NOT NULL;

-- The game in Herald that a playtest was logged from. The mark stays when that game is deleted.
ALTER TABLE playtests ADD COLUMN game_id uuid;
