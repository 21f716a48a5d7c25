ALTER TABLE jobs DROP payload, DROP attempts, DROP progress;
