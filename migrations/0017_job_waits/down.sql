ALTER TABLE jobs DROP set_at;
