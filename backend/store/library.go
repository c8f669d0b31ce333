package store

import (
	"context"
	"errors"

	"turnout/backend/library"
	"turnout/backend/pipeline"
)

const selectVersions = `SELECT version, path, sitting, saved_at, note, shipped, draft, text FROM library_versions `

func versionFields(v *library.Version) []any {
	return []any{&v.Number, &v.Path, (*unixMilli)(&v.SessionStart), (*unixMilli)(&v.SavedAt),
		&v.Note, &v.Shipped, &v.Broken, &v.Text}
}

// LatestDocuments returns the latest valid version and the latest broken version of each file that is not a
// pipeline, oldest first.
func (s *Store) LatestDocuments(ctx context.Context) ([]library.Version, error) {
	return collect(ctx, s, versionFields, selectVersions+
		`WHERE version IN (SELECT max(version) FROM library_versions WHERE instr(path, '/') = 0 GROUP BY path, draft)
			ORDER BY version`)
}

// LatestVersion returns a file's present version, or nil if it has none.
func (s *Store) LatestVersion(ctx context.Context, path string) (*library.Version, error) {
	return first(ctx, s, versionFields,
		selectVersions+`WHERE version = (SELECT max(version) FROM library_versions WHERE path = ?)`, path)
}

// LibraryPaths lists the files that have versions.
func (s *Store) LibraryPaths(ctx context.Context) ([]string, error) {
	return collect(ctx, s, plain[string], `SELECT DISTINCT path FROM library_versions`)
}

// Versions returns a file's history, newest first.
func (s *Store) Versions(ctx context.Context, path string) ([]library.Version, error) {
	return collect(ctx, s, versionFields, selectVersions+`WHERE path = ? ORDER BY version DESC`, path)
}

// AddVersion stores a version. It replaces the earlier versions of the same editing session that have no note, except
// that a broken version leaves the last valid one in place. It returns library.ErrChangedElsewhere unless base is the
// file's latest version.
func (s *Store) AddVersion(_ context.Context, v library.Version, base int64) (number int64, err error) {
	err = s.writer.commit(func(t *tx) (err error) {
		number, err = addVersion(t, v, base)
		return err
	})
	return number, err
}

func addVersion(t *tx, v library.Version, base int64) (int64, error) {
	latest, err := first(context.Background(), t, plain[int64],
		`SELECT coalesce(max(version), 0) FROM library_versions WHERE path = ?`, v.Path)
	if err != nil {
		return 0, err
	}
	if *latest != base {
		return 0, library.ErrChangedElsewhere
	}
	err = t.exec(`DELETE FROM library_versions WHERE path = ? AND sitting = ? AND note = '' AND (draft OR NOT ?)`,
		v.Path, v.SessionStart.UnixMilli(), v.Broken)
	if err != nil {
		return 0, err
	}
	if v.SetAside != "" {
		aside := v
		aside.Text, aside.Note, aside.Shipped, aside.Broken = v.SetAside, library.SetAsideNote, false, true
		if _, err := insertVersion(t, aside); err != nil {
			return 0, err
		}
	}
	return insertVersion(t, v)
}

func insertVersion(t *tx, v library.Version) (int64, error) {
	return t.insert(`INSERT INTO library_versions (path, sitting, saved_at, note, shipped, draft, text)
			VALUES (?, ?, ?, ?, ?, ?, ?)`,
		v.Path, v.SessionStart.UnixMilli(), v.SavedAt.UnixMilli(), v.Note, v.Shipped, v.Broken, v.Text)
}

// keepVersionsIn gives a note to the versions that a run starts from, so that no later save replaces them.
func keepVersionsIn(t *tx, source pipeline.Source) error {
	replaceable, err := collect(context.Background(), t, versionFields, selectVersions+
		`WHERE note = '' AND version IN (SELECT max(version) FROM library_versions GROUP BY path, draft)`)
	for _, v := range replaceable {
		if v.IsIn(source) {
			err = errors.Join(err, t.exec(`UPDATE library_versions SET note = ? WHERE version = ?`, library.RanNote, v.Number))
		}
	}
	return err
}

// MoveVersions gives a file's history to a new path, and adds that path's first version to it.
func (s *Store) MoveVersions(_ context.Context, from string, v library.Version, base int64) error {
	return s.writer.commit(func(t *tx) error {
		if _, err := t.change(`UPDATE library_versions SET path = ?1 WHERE path = ?2
			AND NOT EXISTS (SELECT 1 FROM library_versions WHERE path = ?1)`, v.Path, from); err != nil {
			return err
		}
		_, err := addVersion(t, v, base)
		return err
	})
}

// DeleteVersions erases a file with its history.
func (s *Store) DeleteVersions(ctx context.Context, path string) error {
	return s.erase(ctx, func(t *tx) error { return t.exec(`DELETE FROM library_versions WHERE path = ?`, path) })
}
