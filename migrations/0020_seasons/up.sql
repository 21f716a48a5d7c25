-- It follows from the log, and is kept for lists.
CREATE TABLE seasons (
    id uuid PRIMARY KEY REFERENCES streams ON DELETE CASCADE,
    name text NOT NULL,
    summary json NOT NULL
);

-- A tournament's season, whose staff and webhooks hold for it too. It follows from the tournament's log.
ALTER TABLE streams ADD season_id uuid REFERENCES streams ON DELETE SET NULL;
CREATE INDEX ON streams (season_id, id) WHERE season_id IS NOT NULL;

-- Those in `ranking` who were disqualified.
ALTER TABLE tournaments ADD disqualified uuid[] NOT NULL DEFAULT '{}';
WITH statuses AS (
    SELECT DISTINCT ON (1, 2) stream_id, (body ->> 'entrant_id')::uuid AS entrant_id, body ->> 'status' AS status
    FROM events JOIN tournaments ON id = stream_id
    WHERE cardinality(ranking) > 0 AND body ->> 'type' = 'entrant_status_changed'
    ORDER BY 1, 2, sequence DESC
), found AS (
    SELECT id, array_agg(entrant_id ORDER BY array_position(ranking, entrant_id)) AS entrants
    FROM statuses JOIN tournaments ON id = stream_id
    WHERE statuses.status = 'disqualified' AND entrant_id = ANY (ranking)
    GROUP BY id
)
UPDATE tournaments SET disqualified = found.entrants FROM found WHERE found.id = tournaments.id;
