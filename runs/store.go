// Package runs keeps runs in a SQLite file: their rules and opponents, every
// warrior with its parents, and each generation's statistics. docs/database.md
// describes the tables.
//
// One file holds many runs. Each has at most one [Writer], which adds a whole
// generation in a transaction, so a kill loses only the one in progress. The
// file is in WAL mode, where readers and the writer do not wait for each other.
package runs

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"

	"github.com/mattn/go-sqlite3"
	"github.com/pressly/goose/v3"
)

// applicationID marks a file as ours. It spells EVLV.
const applicationID = 0x45564C56

//go:embed migrations/*.sql
var migrations embed.FS

// Mode is what a store is opened for.
type Mode int

// The modes.
const (
	Read   Mode = iota // reads a file that exists
	Write              // changes it too
	Create             // and makes it where it is missing or empty
)

// A Store is an open database. It is safe for concurrent use.
type Store struct {
	db   *sql.DB
	path string
}

// Open opens a database, and brings one of an earlier release up to date. A
// file that is another program's or a later release's is refused unchanged.
func Open(ctx context.Context, path string, mode Mode) (*Store, error) {
	s := &Store{path: path}
	if err := s.prepare(ctx, mode); err != nil {
		return nil, s.explain(err)
	}
	options := "mode=rw&_txlock=immediate&_synchronous=NORMAL"
	if mode == Read {
		options = "mode=rw&_query_only=true" // mode=ro would leave WAL files behind
	}
	var err error
	if s.db, err = connect(path, options); err != nil {
		return nil, s.explain(err)
	}
	return s, nil
}

// Close closes the database.
func (s *Store) Close() error { return s.db.Close() }

func connect(path, options string) (*sql.DB, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	address := url.URL{
		Scheme: "file", Path: filepath.ToSlash(absolute),
		RawQuery: options + "&_foreign_keys=true&_busy_timeout=60000&_stmt_cache_size=32",
	}
	return sql.Open("sqlite3", address.String())
}

// prepare checks the file, and migrates it if it needs that.
func (s *Store) prepare(ctx context.Context, mode Mode) error {
	scripts, err := fs.Glob(migrations, "migrations/*.sql")
	if err != nil {
		return err
	}
	version, err := s.version(ctx)
	switch {
	case errors.Is(err, fs.ErrNotExist) && mode != Create:
		return errors.New("there is no such database")
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return err
	case version > len(scripts):
		return fmt.Errorf("a newer version of evolve wrote this database (format %d; this one reads up to %d)", version, len(scripts))
	case version == len(scripts):
		return nil
	case version == 0 && mode != Create:
		return errors.New("the database is empty: it holds no runs")
	}
	return s.migrate(ctx, len(scripts))
}

// version reads the format of a file without changing it. An empty one has 0.
func (s *Store) version(ctx context.Context) (int, error) {
	if info, err := os.Stat(s.path); err != nil {
		return 0, err
	} else if info.IsDir() {
		return 0, errors.New("this is a folder, not a database")
	} else if info.Size() == 0 {
		return 0, nil
	}
	db, err := connect(s.path, "mode=ro")
	if err != nil {
		return 0, err
	}
	defer db.Close()
	var id, version, objects, versioned int
	err = db.QueryRowContext(ctx, `
		SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema),
		       (SELECT count(*) FROM sqlite_schema WHERE name = 'goose_db_version')
		FROM pragma_application_id, pragma_user_version`).Scan(&id, &version, &objects, &versioned)
	switch {
	case err != nil:
		return 0, err
	case id != applicationID && (id != 0 || version != 0 || objects > 0):
		return 0, errors.New("this is another program's database, not one of evolve's")
	case versioned == 0:
		return version, nil
	}
	err = db.QueryRowContext(ctx, `SELECT max(?, coalesce(max(version_id), 0)) FROM goose_db_version`, version).Scan(&version)
	return version, err
}

func (s *Store) migrate(ctx context.Context, version int) error {
	// Two runs may start on one new file at once.
	lock, err := s.lock(ctx, "setup", true)
	if err != nil {
		return err
	}
	defer lock.release()
	db, err := connect(s.path, "mode=rwc&_txlock=immediate")
	if err != nil {
		return err
	}
	defer db.Close()
	if _, err := db.ExecContext(ctx, fmt.Sprintf("PRAGMA journal_mode = WAL; PRAGMA application_id = %d", applicationID)); err != nil {
		return err
	}
	scripts, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(goose.DialectSQLite3, db, scripts)
	if err != nil {
		return err
	}
	if _, err := provider.Up(ctx); err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, fmt.Sprintf("PRAGMA user_version = %d", version))
	return err
}

// explain puts the file's name on an error, and plain words on SQLite's.
func (s *Store) explain(err error) error {
	if err == nil {
		return nil
	}
	if fault, ok := errors.AsType[sqlite3.Error](err); ok {
		switch fault.Code {
		case sqlite3.ErrNotADB:
			return fmt.Errorf("%s: this file is not a database", s.path)
		case sqlite3.ErrFull, sqlite3.ErrIoErr:
			return fmt.Errorf("%s: the disk is full or failing, but what was stored before is safe (%w)", s.path, err)
		case sqlite3.ErrReadonly, sqlite3.ErrCantOpen:
			return fmt.Errorf("%s: the database or its folder is read-only, and SQLite must write there even to read (%w)", s.path, err)
		}
	}
	return fmt.Errorf("%s: %w", s.path, err)
}

// transact commits what do does, or none of it.
func (s *Store) transact(ctx context.Context, do func(tx *transaction)) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return s.explain(err)
	}
	defer tx.Rollback() //nolint:errcheck // after a commit there is nothing to roll back
	t := &transaction{tx: tx}
	if do(t); t.err != nil {
		return s.explain(t.err)
	}
	return s.explain(tx.Commit())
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
	if result, t.err = t.tx.Exec(statement, args...); t.err == nil {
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
