package store

import (
	"database/sql"
	"database/sql/driver"

	"turnout/backend/model"
)

// A run that was made elsewhere may lack its calls, its seconds and its route. Their columns allow no NULL, so the
// types here store "unknown" in another way.

// unreported stands for an unknown number.
const unreported = -1

// callsColumn is a usage's number of calls.
type callsColumn struct{ *model.Usage }

func (c callsColumn) Value() (driver.Value, error) {
	if c.Uncounted {
		return int64(unreported), nil
	}
	return int64(c.Calls), nil
}

func (c callsColumn) Scan(column any) error {
	var calls sql.NullInt64
	err := calls.Scan(column)
	c.Calls, c.Uncounted = int(max(calls.Int64, 0)), calls.Int64 == unreported
	return err
}

func secondsValue(seconds *float64) float64 {
	if seconds == nil {
		return unreported
	}
	return *seconds
}

func skippedValue(skipped []string) any {
	if skipped == nil {
		return "null"
	}
	return asJSON{skipped}
}
