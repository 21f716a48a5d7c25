ALTER TABLE jobs
    -- Null for a job that the first release stored, which has only its subject and its account.
    ADD payload json,
    -- How often it has been claimed since it was scheduled.
    ADD attempts integer NOT NULL DEFAULT 0,
    -- How far an attempt got, for the next to go on from.
    ADD progress json;
