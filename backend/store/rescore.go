package store

import (
	"context"
	"maps"
	"time"

	"turnout/backend/experiment"
	"turnout/backend/fault"
	"turnout/backend/run"
)

// RescoreRun reads a run, lets rescore change it, and commits the run together with the scores that rescore returns.
// So no crash leaves a run with one version's audit and another's scores.
func (s *Store) RescoreRun(
	ctx context.Context, id string, rescore func(*run.Run) (changed bool, scores experiment.Scores, err error),
) error {
	r, j, err := s.runWithJournal(ctx, id)
	if err != nil {
		return err
	}
	read := runState{r.Status, r.Retried, r.Usage.Calls, r.AuditVersion}
	changed, scores, err := rescore(r)
	if err != nil || !changed && scores == nil {
		return err
	}
	var row runRow
	if changed {
		row, err = s.packRun(r, j.content())
		if err != nil {
			return err
		}
	}
	return s.writer.commit(func(t *tx) error {
		if err := checkUnchanged(ctx, t, r, read); err != nil {
			return err
		}
		const ofRun = ` WHERE run = (SELECT seq FROM runs WHERE id = ?)`
		kept, err := first(ctx, t, decoded[experiment.Scores], `SELECT scores FROM digests`+ofRun, id)
		if err == nil && changed {
			err = row.save(t) // a new digest clears the scores
		}
		if err != nil || kept == nil || len(*kept)+len(scores) == 0 {
			return err
		}
		all := experiment.Scores{}
		maps.Copy(all, *kept)
		maps.Copy(all, scores)
		return t.exec(`UPDATE digests SET scores = ?`+ofRun, asJSON{all}, id)
	})
}

// runState holds the columns of which at least one changes when a run is walked or rescored.
type runState struct {
	status                       run.Status
	retried, calls, auditVersion int
}

// checkUnchanged refuses to write over a run that someone else has worked on since it was read, or is about to.
func checkUnchanged(ctx context.Context, t *tx, r *run.Run, read runState) error {
	var experimentRuns bool
	now, err := first(ctx, t, func(s *runState) []any {
		return []any{&s.status, &s.retried, &s.calls, &s.auditVersion, &experimentRuns}
	}, `SELECT status, retried, max(calls, 0), audit_version,
			EXISTS (SELECT 1 FROM experiments WHERE experiments.id = runs.experiment AND experiments.status = 'running')
		FROM runs WHERE id = ?`, r.ID)
	switch {
	case err != nil:
		return err
	case experimentRuns:
		return experiment.IsRunning(r.Experiment)
	case now == nil || *now != read:
		return fault.New(fault.Conflict, "run %s has just been resumed, rescored or deleted elsewhere; rescore again", r.ID)
	}
	return nil
}

// MarkRescored notes the time in an experiment's design, so that an open page reads its comparison again.
func (s *Store) MarkRescored(id string) error {
	now := time.Now().UTC().Truncate(time.Millisecond).Format(time.RFC3339Nano)
	return s.writer.commit(func(t *tx) error {
		return t.exec(`UPDATE experiments SET body = json_set(body, '$.rescored_at', ?) WHERE id = ?`, now, id)
	})
}

// AuditVersions counts the audited runs of an experiment, or one run, by the version of the audit that scored them.
func (s *Store) AuditVersions(ctx context.Context, id string) (map[int]int, error) {
	counts := map[int]int{}
	err := each(ctx, s, func(row *[2]int) []any { return []any{&row[0], &row[1]} },
		func(row *[2]int) { counts[row[0]] = row[1] },
		`SELECT audit_version, count(*) FROM runs WHERE (experiment = ?1 OR id = ?1) AND audit_version > 0 GROUP BY 1`, id)
	return counts, err
}

// LatestAuditVersion returns the highest version of the audit that scored any of some runs, or 0.
func (s *Store) LatestAuditVersion(ctx context.Context, runIDs []string) (int, error) {
	latest, err := first(ctx, s, plain[int], `SELECT coalesce(max(audit_version), 0)
		FROM json_each(?) AS chosen CROSS JOIN runs ON runs.id = chosen.value`, asJSON{runIDs})
	if err != nil {
		return 0, err
	}
	return *latest, nil
}
