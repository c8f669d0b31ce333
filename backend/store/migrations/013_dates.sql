-- Runs are listed by when they were made. For an imported run, that is not when it was stored.
CREATE INDEX runs_by_date ON runs (created_at);
