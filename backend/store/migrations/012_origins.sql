-- A run that was made outside Turnout. What was not reported of it is -1 in calls and seconds, and 'null' in skipped.
ALTER TABLE runs ADD COLUMN made_elsewhere INTEGER NOT NULL DEFAULT FALSE;
-- The version of the audit that gave audit_score, or 0 for a run with no audit.
ALTER TABLE runs ADD COLUMN audit_version INTEGER NOT NULL DEFAULT 0;
UPDATE runs SET audit_version = coalesce(
    (SELECT body ->> '$.u' FROM digests WHERE run = seq),
    (SELECT body ->> '$.audit_version' FROM pins WHERE pins.id = pin),
    1
) WHERE audit_score IS NOT NULL;
