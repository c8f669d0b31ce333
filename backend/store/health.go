package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"turnout/backend/fault"
)

var errFailedCheck = errors.New("a check failed")

// Contents says how much the database holds.
type Contents struct {
	Bytes       int64 `json:"bytes"`
	Runs        int   `json:"runs"`
	Experiments int   `json:"experiments" doc:"Batches included"`
	Studies     int   `json:"studies"`
}

// Contents counts what is stored.
func (s *Store) Contents(ctx context.Context) (Contents, error) {
	found, err := first(ctx, s, func(c *Contents) []any { return []any{&c.Bytes, &c.Runs, &c.Experiments, &c.Studies} },
		`SELECT page_count * page_size, (SELECT count(*) FROM runs),
			(SELECT count(*) FROM experiments), (SELECT count(*) FROM studies)
		FROM pragma_page_count, pragma_page_size`)
	if err != nil {
		return Contents{}, err
	}
	return *found, nil
}

// Check reads every page of the database and all that an export would read, and then tries a write.
func (s *Store) Check(ctx context.Context) error {
	if err := checkIntegrity(ctx, s.db); err != nil {
		return Explain(err)
	}
	s.longJournal.Store(nil) // the check is of the file, and not of what was read from it earlier
	err := readEach(ctx, s, "run", `SELECT id FROM runs ORDER BY thread`, s.ExportRun)
	if err == nil {
		err = readEach(ctx, s, "experiment", `SELECT id FROM experiments`, s.ExportExperiment)
	}
	if err != nil {
		return Explain(err)
	}
	return s.probe()
}

// readEach reads each of the things whose ids a query selects, and names the first that is damaged.
func readEach[T any](
	ctx context.Context, s *Store, noun, query string, read func(context.Context, string) (T, error),
) error {
	ids, err := collect(ctx, s, plain[string], query)
	for _, id := range ids {
		if _, err := read(ctx, id); err != nil && fault.CodeOf(err) != fault.NotFound { // it may just have been deleted
			return cmp.Or(ctx.Err(), fmt.Errorf("%w: %s %s cannot be read", errFailedCheck, noun, id))
		}
	}
	return err
}

// CheckPrivate fails if other users can read the database, as they can after some ways of copying it.
func (s *Store) CheckPrivate() error {
	path := filepath.Join(s.home, databaseFile)
	folder, folderErr := os.Stat(s.home)
	file, fileErr := os.Stat(path)
	if err := errors.Join(folderErr, fileErr); err != nil || runtime.GOOS == "windows" {
		return err
	}
	if folder.Mode()&0o011 != 0 && file.Mode()&0o044 != 0 {
		return fmt.Errorf("other users of this computer can read %s; `chmod 700` on its folder stops that", path)
	}
	return nil
}

func checkIntegrity(ctx context.Context, db *sql.DB) error {
	var verdict string
	err := db.QueryRowContext(ctx, `SELECT coalesce(
		(SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'),
		(SELECT 'a row of ' || "table" || ' refers to a missing row of ' || parent
			FROM pragma_foreign_key_check), '')`).Scan(&verdict)
	if verdict != "" {
		return fmt.Errorf("%w: %s", errFailedCheck, strings.Join(strings.Fields(verdict), " "))
	}
	return err
}
