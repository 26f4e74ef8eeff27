package runs

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/mattn/go-sqlite3"
)

// transact commits what do does, or none of it. It holds the store's only
// connection, so do must read through its transaction too.
func (s *Store) transact(ctx context.Context, do func(tx *transaction)) error {
	if err := ctx.Err(); err != nil {
		return s.explain(err)
	}
	return s.transactAnyway(ctx, do)
}

// transactAnyway goes ahead even if ctx is done. That only ends its wait for another writer.
func (s *Store) transactAnyway(ctx context.Context, do func(tx *transaction)) error {
	if s.protected != nil {
		return s.explain(s.protected)
	}
	if s.guard == nil {
		return s.explain(s.commit(ctx, do)) // SQLite refuses a reader's changes
	}
	if err := s.guard.rescued(); err != nil {
		return err
	}
	// Looking after the commit puts this transaction, too, into a rescued copy.
	err := s.explain(s.commit(ctx, do))
	return cmp.Or(s.guard.rescueIfMoved(), err)
}

func (s *Store) commit(ctx context.Context, do func(tx *transaction)) error {
	conn, err := s.db.Conn(context.WithoutCancel(ctx))
	if err != nil {
		return err
	}
	defer conn.Close()
	tx, err := begin(ctx, conn)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // after a commit there is nothing to roll back
	t := &transaction{tx: tx}
	do(t)
	if t.err != nil {
		return t.err
	}
	return tx.Commit()
}

// begin waits for another writer a moment at a time, since nothing interrupts SQLite's own wait.
func begin(ctx context.Context, conn *sql.Conn) (*sql.Tx, error) {
	const moment = 200 * time.Millisecond
	anyway := context.WithoutCancel(ctx)
	waitFor := func(limit time.Duration) {
		_, _ = conn.ExecContext(anyway, fmt.Sprint("PRAGMA busy_timeout = ", limit.Milliseconds())) // it reads no file
	}
	waitFor(moment)
	defer waitFor(busyTimeout)
	for began := time.Now(); ; {
		tx, err := conn.BeginTx(anyway, nil)
		if fault, ok := errors.AsType[sqlite3.Error](err); !ok || fault.Code != sqlite3.ErrBusy || time.Since(began) > busyTimeout {
			return tx, err
		} else if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
}

// A transaction remembers its first error, and does nothing after it. Once begun
// it is not cancelled: it is short, and the driver starts a goroutine for each
// statement that could be.
type transaction struct {
	tx  *sql.Tx
	err error
}

// exec runs a statement, and gives the id of the row that it inserted.
func (t *transaction) exec(statement string, args ...any) (id int64) {
	if t.err != nil {
		return 0
	}
	var result sql.Result
	result, t.err = t.tx.Exec(statement, args...)
	if t.err == nil {
		id, t.err = result.LastInsertId()
	}
	return id
}

// number runs a query for one integer.
func (t *transaction) number(query string, args ...any) (number int64) {
	if t.err == nil {
		t.err = t.tx.QueryRow(query, args...).Scan(&number)
	}
	return number
}
