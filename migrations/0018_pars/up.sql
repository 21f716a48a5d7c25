-- Shared by everyone. A row has no name or text of a rule version, only the hash of its content.
CREATE TABLE pars (
    id uuid PRIMARY KEY,
    rules_hash bytea NOT NULL,
    engine integer NOT NULL,
    -- The names in alphabetical order, with commas between them.
    kingdom text COLLATE "C" NOT NULL,
    seed bigint NOT NULL,
    budget bigint NOT NULL,
    -- Whose quota it counts against.
    asked_by uuid REFERENCES accounts ON DELETE SET NULL,
    status text NOT NULL,
    progress double precision NOT NULL,
    -- Only once the search is done.
    par double precision,
    -- The best so far.
    found json,
    UNIQUE (rules_hash, engine, kingdom)
);
CREATE INDEX pars_by_asker ON pars (asked_by);

CREATE TABLE balance_reports (
    id uuid PRIMARY KEY,
    owner_id uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
    -- What was asked for, with the seed and the budget that it got.
    terms json NOT NULL,
    status text NOT NULL,
    progress double precision NOT NULL,
    findings json
);
CREATE INDEX balance_reports_by_owner ON balance_reports (owner_id, id);
