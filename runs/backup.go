package runs

import (
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
)

// Backup writes the database, as it stands at one moment, to a new file that
// needs no other beside it. Runs go on meanwhile.
func (s *Store) Backup(ctx context.Context, path string) error {
	// SQLite would apply another database's log to the copy.
	for _, taken := range []string{path, path + logSuffix} {
		if _, err := os.Lstat(taken); err == nil {
			return fmt.Errorf("%s exists, and a backup replaces nothing: choose another name", taken)
		}
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("%s: its folder does not exist", path)
	}
	db := sql.OpenDB(connector(func(ctx context.Context) (*connection, error) {
		conn, err := s.connectReader(ctx)
		if err != nil {
			return nil, err
		}
		_, err = conn.Exec("PRAGMA query_only = false", nil) // it forbids writing the copy too
		return conn, err
	}))
	defer db.Close()
	if err := writeCopy(ctx, db, path); err != nil {
		return fmt.Errorf("%s was not copied to %s: %w", s.path, path, err)
	}
	return nil
}

// writeCopy gives a file its name only once it is whole.
func writeCopy(ctx context.Context, db *sql.DB, path string) error {
	// An absolute path is never taken for a URI.
	partial, err := filepath.Abs(path + ".partial-" + uniqueWord())
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, "VACUUM INTO ?", partial)
	if err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		_, _ = os.Remove(partial), os.Remove(partial+"-journal")
	}
	return err
}

func uniqueWord() string { return rand.Text()[:6] }
