package runs

import (
	"context"
	"database/sql"
)

// collect scans each row of a query into the fields of a new T.
func collect[T any](ctx context.Context, s *Store, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := s.db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, s.explain(err)
	}
	all, err := scanRows(rows, fields)
	return all, s.explain(err)
}

// collectIn is [collect] within a transaction.
func collectIn[T any](t *transaction, fields func(*T) []any, query string, args ...any) (all []T) {
	if t.err != nil {
		return nil
	}
	rows, err := t.tx.Query(query, args...)
	if t.err = err; err == nil {
		all, t.err = scanRows(rows, fields)
	}
	return all
}

func scanRows[T any](rows *sql.Rows, fields func(*T) []any) ([]T, error) {
	defer rows.Close()
	var all []T
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}
