CREATE TABLE studies (
    id uuid PRIMARY KEY REFERENCES streams ON DELETE CASCADE,
    name text NOT NULL,
    description text
);

CREATE TABLE study_invitations (
    id uuid PRIMARY KEY,
    study_id uuid NOT NULL REFERENCES streams ON DELETE CASCADE,
    secret_hash bytea UNIQUE,
    role text NOT NULL,
    uses_left integer NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON study_invitations (study_id);

-- Imports, playtests and formulas each belong to one collection: an account's own, or a study.
-- What a tester added to a study stays there when the tester's account is deleted.
CREATE TABLE playtest_imports (
    id uuid PRIMARY KEY,
    owner_id uuid REFERENCES accounts ON DELETE CASCADE,
    study_id uuid REFERENCES streams ON DELETE CASCADE,
    tester_id uuid REFERENCES accounts ON DELETE SET NULL,
    format text NOT NULL,
    imported integer NOT NULL,
    imported_at timestamptz NOT NULL,
    CHECK ((owner_id IS NULL) <> (study_id IS NULL))
);
CREATE INDEX ON playtest_imports (owner_id, id);
CREATE INDEX ON playtest_imports (study_id, id);
CREATE INDEX ON playtest_imports (tester_id);

CREATE TABLE playtests (
    id uuid PRIMARY KEY,
    owner_id uuid REFERENCES accounts ON DELETE CASCADE,
    study_id uuid REFERENCES streams ON DELETE CASCADE,
    tester_id uuid REFERENCES accounts ON DELETE SET NULL,
    import_id uuid REFERENCES playtest_imports ON DELETE CASCADE,
    logged_at timestamptz NOT NULL,
    -- A hash of what the game was when it came in, or of the id that it had elsewhere. Edits leave it alone.
    origin bigint NOT NULL,
    -- A hash of what it is now.
    fingerprint bigint NOT NULL,
    version integer NOT NULL DEFAULT 1,
    -- These repeat parts of the record, so that fits and filters never read it. The labels are in lower case.
    score integer NOT NULL,
    turns integer NOT NULL CHECK (turns > 0),
    misplayed boolean NOT NULL,
    dated_at timestamptz NOT NULL,
    rules text,
    player text,
    strategy text,
    kingdom text[] NOT NULL,
    -- The playtest with its recount and warnings.
    record json NOT NULL,
    CHECK ((owner_id IS NULL) <> (study_id IS NULL))
);
-- Partial, so that logging a game of one's own writes to two indexes only.
CREATE INDEX ON playtests (owner_id, id) WHERE owner_id IS NOT NULL;
CREATE INDEX ON playtests (study_id, id) WHERE study_id IS NOT NULL;
CREATE INDEX ON playtests (tester_id) WHERE tester_id IS NOT NULL;
CREATE INDEX ON playtests (import_id) WHERE import_id IS NOT NULL;

CREATE TABLE formulas (
    owner_id uuid REFERENCES accounts ON DELETE CASCADE,
    study_id uuid REFERENCES streams ON DELETE CASCADE,
    collection_id uuid GENERATED ALWAYS AS (coalesce(owner_id, study_id)) STORED,
    number integer NOT NULL,
    -- The rule versions whose games it rates, in lower case. Empty for all.
    rules text[] NOT NULL,
    -- The model and coefficients alone, which is all that rating a game reads.
    formula json NOT NULL,
    publication json NOT NULL,
    PRIMARY KEY (collection_id, number),
    CHECK ((owner_id IS NULL) <> (study_id IS NULL))
);
CREATE INDEX ON formulas (owner_id);
CREATE INDEX ON formulas (study_id);
