CREATE TABLE webhooks (
    id uuid PRIMARY KEY,
    account_id uuid NOT NULL REFERENCES accounts ON DELETE CASCADE,
    stream_id uuid NOT NULL REFERENCES streams ON DELETE CASCADE,
    stream_kind text NOT NULL,
    url text NOT NULL,
    -- Empty for every type.
    event_types text[] NOT NULL,
    active boolean NOT NULL,
    -- Kept as they are, because signing needs them.
    secret bytea NOT NULL,
    old_secret bytea,
    rotated_at timestamptz,
    created_at timestamptz NOT NULL
);
CREATE INDEX ON webhooks (account_id, id);
CREATE INDEX ON webhooks (stream_id);

CREATE TABLE webhook_deliveries (
    id uuid PRIMARY KEY,
    webhook_id uuid NOT NULL REFERENCES webhooks ON DELETE CASCADE,
    -- Null for a test event.
    sequence bigint,
    event_type text NOT NULL,
    -- Null once it has been delivered or given up on.
    next_attempt_at timestamptz,
    -- Since it was queued or last sent again by hand.
    failures integer NOT NULL DEFAULT 0,
    attempts jsonb NOT NULL DEFAULT '[]',
    created_at timestamptz NOT NULL
);
CREATE INDEX ON webhook_deliveries (webhook_id, id);
CREATE INDEX ON webhook_deliveries (created_at) WHERE next_attempt_at IS NULL;
