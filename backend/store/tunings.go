package store

import (
	"context"

	"turnout/backend/experiment"
	"turnout/backend/fault"
)

// SaveTuning replaces the tuning in the design of an experiment that is not running.
func (s *Store) SaveTuning(ctx context.Context, id string, tuning experiment.Tuning) error {
	return s.writer.commit(func(t *tx) error {
		found, err := readExperiment(context.WithoutCancel(ctx), t, id)
		if err != nil {
			return err
		}
		found.Tuning = &tuning
		saved, err := t.change(`UPDATE experiments SET body = ? WHERE id = ? AND status != 'running'`, asJSON{found.Design}, id)
		if err == nil && !saved {
			return fault.New(fault.Conflict, "experiment %s has just been resumed elsewhere", id)
		}
		return err
	})
}

// tunedFileSetting names the setting that holds a path. That is no part of the design, so no export or import has it.
func tunedFileSetting(id string) string { return "tuned_file:" + id }

// TunedFile returns the file to which a tuning's pipeline is still to be written, or "".
func (s *Store) TunedFile(ctx context.Context, id string) (path string, err error) {
	_, err = s.Setting(ctx, tunedFileSetting(id), &path)
	return path, err
}

// SetTunedFile notes the file to which a tuning's pipeline is to be written, even after a crash.
func (s *Store) SetTunedFile(ctx context.Context, id, path string) error {
	return s.SetSetting(ctx, tunedFileSetting(id), path)
}
