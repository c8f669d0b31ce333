-- The slow calls of a running experiment, as JSON: see run.SlowCalls.
ALTER TABLE experiments ADD COLUMN slow_calls TEXT;
-- Whether an interrupted experiment waited for its calls in flight.
ALTER TABLE experiments ADD COLUMN orderly INTEGER NOT NULL DEFAULT FALSE;
