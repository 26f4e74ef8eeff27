package runs

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/mattn/go-sqlite3"
)

// A Rowset is the answer to a query. A value is nil, an int64, a float64, a
// string or a []byte. Rows can be ranged over once.
type Rowset struct {
	Columns []string
	Rows    iter.Seq[[]any]
}

// mostValueBytes bounds each text or blob that a query reads or makes.
const mostValueBytes = 32 << 20

// Query runs one statement that a user wrote, and hands its rows to read as they
// come. SQLite refuses it unless all that it does is read this database. The log
// cannot be emptied until the last row is taken, so read should not wait for a person.
func (s *Store) Query(ctx context.Context, statement string, read func(Rowset) error) error {
	if err := checkSingle(statement); err != nil {
		return err
	}
	// It has a connection of its own, so its limits bind nothing else.
	db := sql.OpenDB(connector(s.connectQuery))
	defer db.Close()
	conn, err := db.Conn(ctx)
	if err != nil {
		return s.explain(err)
	}
	defer conn.Close()
	if err := answer(ctx, conn, statement, read); err != nil {
		return explainQuery(err)
	}
	return conn.Raw(func(raw any) error {
		if raw.(*connection).outdated() {
			return s.explain(errors.New("the file changed while it was read: ask again"))
		}
		return nil
	})
}

func (s *Store) connectQuery(ctx context.Context) (*connection, error) {
	conn, err := s.connectReader(ctx)
	if err != nil {
		return nil, err
	}
	conn.SetLimit(sqlite3.SQLITE_LIMIT_LENGTH, mostValueBytes)
	conn.RegisterAuthorizer(onlyReading)
	return conn, addFunctions(conn)
}

func answer(ctx context.Context, conn *sql.Conn, statement string, read func(Rowset) error) error {
	prepared, err := conn.PrepareContext(ctx, statement)
	if err != nil {
		return err
	}
	defer prepared.Close()
	rows, err := prepared.QueryContext(ctx)
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	// The first step comes before any output, since that is where VACUUM is refused.
	more := rows.Next()
	if rows.Err() != nil {
		return rows.Err()
	}
	var scanErr error
	err = read(Rowset{Columns: columns, Rows: func(yield func([]any) bool) {
		for ; more; more = rows.Next() {
			row, fields := make([]any, len(columns)), make([]any, len(columns))
			for i := range row {
				fields[i] = &row[i]
			}
			scanErr = rows.Scan(fields...)
			if scanErr != nil || !yield(row) {
				return
			}
		}
	}})
	return errors.Join(err, scanErr, rows.Err())
}

// onlyReading is an authorizer. It also stops ATTACH and VACUUM INTO, which
// could write other files from a read-only connection.
func onlyReading(action int, subject, _, _ string) int {
	const recursive = 33 // SQLITE_RECURSIVE, which the driver does not name
	reading := []int{sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION, recursive}
	describing := []string{"table_list", "table_info", "table_xinfo", "index_list", "index_info", "foreign_key_list"}
	switch {
	case slices.Contains(reading, action),
		action == sqlite3.SQLITE_PRAGMA && slices.Contains(describing, strings.ToLower(subject)):
		return sqlite3.SQLITE_OK
	}
	return sqlite3.SQLITE_DENY
}

func explainQuery(err error) error {
	fault, _ := errors.AsType[sqlite3.Error](err)
	switch fault.Code {
	case sqlite3.ErrAuth, sqlite3.ErrReadonly:
		return errors.New("a query may only read: use SELECT, or a PRAGMA that describes a table")
	case sqlite3.ErrTooBig:
		return fmt.Errorf("a value in a query is limited to %d MB", mostValueBytes>>20)
	}
	return err
}

// sqlToken matches a comment, a quoted word, or any other character but a space.
var sqlToken = regexp.MustCompile("(?s)--[^\n]*|/\\*.*?(?:\\*/|$)|'[^']*'|\"[^\"]*\"|`[^`]*`|\\[[^]]*]|\\S")

// checkSingle is needed because the driver would drop all statements but one unseen.
func checkSingle(statement string) error {
	begun, ended := false, false
	for _, token := range sqlToken.FindAllString(statement, -1) {
		switch {
		case strings.HasPrefix(token, "--"), strings.HasPrefix(token, "/*"):
		case token == ";":
			ended = begun
		case ended:
			return errors.New("give one statement at a time")
		default:
			begun = true
		}
	}
	if !begun {
		return errors.New("the query is empty")
	}
	return nil
}
