CREATE TABLE recovery_codes (
    account_id uuid PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    secret_hash bytea NOT NULL,
    created_at timestamptz NOT NULL
);
