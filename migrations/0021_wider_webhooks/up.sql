-- A webhook without a stream covers what its account owns.
ALTER TABLE webhooks ALTER stream_id DROP NOT NULL, ADD names boolean NOT NULL DEFAULT false;
CREATE INDEX webhooks_of_accounts ON webhooks (account_id) WHERE stream_id IS NULL;

-- The log that the event is in. Null for a test event.
ALTER TABLE webhook_deliveries ADD stream_id uuid REFERENCES streams ON DELETE CASCADE;
UPDATE webhook_deliveries SET stream_id = webhooks.stream_id
FROM webhooks WHERE webhooks.id = webhook_id AND sequence IS NOT NULL;
CREATE INDEX ON webhook_deliveries (stream_id);
