-- When `run_at` was set. If that lies in the future, the clock has stepped back since.
ALTER TABLE jobs ADD set_at timestamptz;
CREATE INDEX jobs_set_at ON jobs (set_at);
