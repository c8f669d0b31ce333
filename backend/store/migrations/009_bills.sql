-- What a budget has learnt from replies, as JSON: see model.Seen.
ALTER TABLE budgets ADD COLUMN seen TEXT;
-- A call's attempts that got no reply, but may have been billed.
ALTER TABLE calls ADD COLUMN unknown_attempts INTEGER NOT NULL DEFAULT 0;
-- Whether some of an experiment's work failed because a reply was cut off.
ALTER TABLE experiments ADD COLUMN cut_off INTEGER NOT NULL DEFAULT FALSE;
