-- What lists, standings and statistics need of a match. All but its place and its names follows from its log.
CREATE TABLE matches (
    id uuid PRIMARY KEY REFERENCES streams ON DELETE CASCADE,
    -- Its place in a tournament.
    round bigint,
    table_number bigint,
    -- A casual match's players, by entrant id. A tournament keeps its entrants' names itself.
    names json NOT NULL DEFAULT '{}',
    mode text NOT NULL,
    status text NOT NULL,
    started boolean NOT NULL,
    players json NOT NULL,
    placings json NOT NULL,
    -- What a finished match adds to the statistics.
    tally json
);
