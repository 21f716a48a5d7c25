-- Follows from the log; kept for lists. The host stopped the game, and has given no counts.
ALTER TABLE bell_games ADD COLUMN ended_early boolean NOT NULL DEFAULT false;

UPDATE bell_games SET ended_early = true
WHERE status IN ('finished', 'abandoned') AND (
    SELECT body ->> 'cards' IS NULL FROM events
    WHERE stream_id = bell_games.id AND body ->> 'type' = 'ended'
    ORDER BY sequence DESC LIMIT 1
);
