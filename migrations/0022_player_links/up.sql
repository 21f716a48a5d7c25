-- How an entrant came to count as an earlier player: Herald took them for one of that name, or staff said so.
ALTER TABLE entrants ADD linked_by_name boolean NOT NULL DEFAULT false, ADD linked_by_hand boolean NOT NULL DEFAULT false;
