ALTER TABLE webhook_deliveries DROP stream_id;
DELETE FROM webhooks WHERE stream_id IS NULL;
DROP INDEX webhooks_of_accounts;
ALTER TABLE webhooks ALTER stream_id SET NOT NULL, DROP names;
