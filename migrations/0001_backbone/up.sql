-- Values that every instance must share, such as the key that signs tokens.
CREATE TABLE settings (
    name text PRIMARY KEY,
    value bytea NOT NULL
);

CREATE TABLE accounts (
    id uuid PRIMARY KEY,
    username text NOT NULL,
    -- Folded by Herald, because lower() depends on the database's locale.
    folded_username text NOT NULL UNIQUE,
    password_hash text NOT NULL,
    created_at timestamptz NOT NULL
);

-- One sign-in. Its refresh token is derived from the id and the generation, so none is stored.
CREATE TABLE sessions (
    id uuid PRIMARY KEY,
    account_id uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
    generation bigint NOT NULL,
    rotated_at timestamptz NOT NULL,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON sessions (account_id);

-- Anything that has a log. Its row is its lock. Access is decided by the root's row.
CREATE TABLE streams (
    id uuid PRIMARY KEY,
    kind text NOT NULL,
    root_id uuid NOT NULL REFERENCES streams ON DELETE CASCADE,
    owner_id uuid REFERENCES accounts ON DELETE SET NULL,
    visibility text NOT NULL CHECK (visibility IN ('public', 'unlisted', 'private')),
    head bigint NOT NULL DEFAULT 0,
    created_at timestamptz NOT NULL,
    -- This many events at the start of the log came from a file, whose actors cannot be vouched for.
    imported_events bigint NOT NULL DEFAULT 0
) WITH (fillfactor = 80);
CREATE INDEX ON streams (root_id);
CREATE INDEX ON streams (owner_id, kind, id);
CREATE INDEX ON streams (kind, id) WHERE visibility = 'public';

CREATE TABLE events (
    stream_id uuid NOT NULL REFERENCES streams ON DELETE CASCADE,
    sequence bigint NOT NULL,
    version smallint NOT NULL,
    actor json NOT NULL,
    at timestamptz NOT NULL,
    body json NOT NULL,
    PRIMARY KEY (stream_id, sequence)
);

CREATE TABLE members (
    stream_id uuid NOT NULL REFERENCES streams ON DELETE CASCADE,
    account_id uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
    role text NOT NULL CHECK (role IN ('organizer', 'scorekeeper', 'tester')),
    PRIMARY KEY (stream_id, account_id)
);
CREATE INDEX ON members (account_id);

CREATE TABLE seat_tokens (
    id uuid NOT NULL UNIQUE,
    root_id uuid NOT NULL REFERENCES streams ON DELETE CASCADE,
    holder_id uuid NOT NULL,
    secret_hash bytea NOT NULL UNIQUE,
    PRIMARY KEY (root_id, holder_id)
);

CREATE TABLE api_keys (
    id uuid PRIMARY KEY,
    account_id uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
    name text NOT NULL,
    scopes text[] NOT NULL,
    tournament_id uuid REFERENCES streams ON DELETE CASCADE,
    secret_hash bytea NOT NULL UNIQUE,
    created_at timestamptz NOT NULL,
    expires_at timestamptz
);
CREATE INDEX ON api_keys (account_id, id);
CREATE INDEX ON api_keys (tournament_id);

CREATE TABLE idempotency_records (
    -- A hash of the caller, method, path and key.
    scope bytea PRIMARY KEY,
    account_id uuid REFERENCES accounts ON DELETE CASCADE,
    fingerprint bytea NOT NULL,
    answer text,
    expires_at timestamptz NOT NULL
);
CREATE INDEX ON idempotency_records (expires_at);
CREATE INDEX ON idempotency_records (account_id);

CREATE TABLE jobs (
    kind text NOT NULL,
    subject_id uuid NOT NULL,
    run_at timestamptz NOT NULL,
    -- Set by the instance that is running the job, which also moves run_at to when its claim lapses.
    claim uuid,
    -- Whose share of the workers the job takes, where that is limited.
    account_id uuid,
    PRIMARY KEY (kind, subject_id)
);
CREATE INDEX ON jobs (run_at);

-- Instances remember credentials for a moment. This tells them all to forget, however one was ended.
CREATE FUNCTION announce_revocation() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NOTIFY herald_revocations;
    RETURN NULL;
END
$$;
CREATE TRIGGER revoked AFTER DELETE ON sessions FOR EACH ROW EXECUTE FUNCTION announce_revocation();
CREATE TRIGGER revoked AFTER DELETE OR UPDATE ON api_keys FOR EACH ROW EXECUTE FUNCTION announce_revocation();
CREATE TRIGGER revoked AFTER DELETE OR UPDATE ON seat_tokens FOR EACH ROW EXECUTE FUNCTION announce_revocation();
