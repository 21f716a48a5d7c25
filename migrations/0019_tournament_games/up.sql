-- Follows from the log; kept for lists and ratings.
ALTER TABLE tournaments ADD game text NOT NULL DEFAULT 'rebellion';
