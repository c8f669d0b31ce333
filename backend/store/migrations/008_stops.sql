-- Whether the user can put right, in Settings, the error that stopped an experiment.
ALTER TABLE experiments ADD COLUMN fix_in_settings INTEGER NOT NULL DEFAULT FALSE;
