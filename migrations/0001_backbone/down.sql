DROP TABLE jobs, idempotency_records, api_keys, seat_tokens, members, events, streams, sessions, accounts, settings;
DROP FUNCTION announce_revocation;
