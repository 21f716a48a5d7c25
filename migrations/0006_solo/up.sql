-- Users' own rule versions. The designer's four are part of the program.
CREATE TABLE solo_rules (
    owner_id uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
    -- The name in lower case.
    name_key text COLLATE "C" NOT NULL,
    name text NOT NULL,
    based_on text NOT NULL,
    rules json NOT NULL,
    version bigint NOT NULL,
    -- A version that has been played no longer changes, so that its name means one thing in the playtests.
    played boolean NOT NULL,
    PRIMARY KEY (owner_id, name_key)
);

-- For lists. Each row follows from its session's log.
CREATE TABLE solo_sessions (
    id uuid PRIMARY KEY REFERENCES streams ON DELETE CASCADE,
    owner_id uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
    summary json NOT NULL
);
CREATE INDEX solo_sessions_by_owner ON solo_sessions (owner_id, id);
