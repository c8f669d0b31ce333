package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"

	"turnout/backend/codec"
	"turnout/backend/model"
)

// preparer is where a query runs: the Store's pool of readers, or the writer's transaction.
type preparer interface {
	prepare(query string) (*sql.Stmt, error)
}

func (s *Store) prepare(query string) (*sql.Stmt, error) {
	if statement, ok := s.statements.Load(query); ok {
		return statement.(*sql.Stmt), nil
	}
	statement, err := s.db.Prepare(query)
	if err == nil {
		s.statements.Store(query, statement)
	}
	return statement, err
}

// each runs a query, and calls visit with a new value for each row. fields returns the destinations of the row's
// columns within that value.
func each[T any](
	ctx context.Context, from preparer, fields func(*T) []any, visit func(*T), query string, args ...any,
) error {
	statement, err := from.prepare(query)
	if err != nil {
		return err
	}
	rows, err := statement.QueryContext(ctx, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		value := new(T)
		if err := rows.Scan(fields(value)...); err != nil {
			return err
		}
		visit(value)
	}
	return rows.Err()
}

// collect returns a value for each row.
func collect[T any](ctx context.Context, from preparer, fields func(*T) []any, query string, args ...any) ([]T, error) {
	values := []T{}
	if err := each(ctx, from, fields, func(value *T) { values = append(values, *value) }, query, args...); err != nil {
		return nil, err
	}
	return values, nil
}

// first returns the first row's value, or nil if there is no row.
func first[T any](ctx context.Context, from preparer, fields func(*T) []any, query string, args ...any) (*T, error) {
	values, err := collect(ctx, from, fields, query, args...)
	if err != nil || len(values) == 0 {
		return nil, err
	}
	return &values[0], nil
}

// plain scans a row of one column.
func plain[T any](value *T) []any { return []any{value} }

// decoded scans a row of one JSON column.
func decoded[T any](value *T) []any { return []any{asJSON{value}} }

// asJSON reads and writes a value as a JSON column. Nil is NULL.
type asJSON struct{ value any }

func (j asJSON) Value() (driver.Value, error) {
	text, err := codec.MarshalEscaped(j.value)
	if err != nil || string(text) == "null" {
		return nil, err
	}
	return string(text), nil
}

func (j asJSON) Scan(column any) error {
	switch text := column.(type) {
	case nil:
		return nil
	case string:
		return codec.Unmarshal([]byte(text), j.value)
	default:
		return fmt.Errorf("a JSON column holds %T", column)
	}
}

const usageColumns = "calls, input_tokens, output_tokens, thinking_tokens, cached_tokens, total_tokens, cost_usd"

// usageFields returns pointers to the fields of usageColumns. They work as destinations and as arguments.
func usageFields(u *model.Usage) []any {
	return []any{callsColumn{u}, &u.Input, &u.Output, &u.Thinking, &u.Cached, &u.Total, &u.CostUSD}
}

func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}
