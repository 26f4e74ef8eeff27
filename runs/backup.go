package runs

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql/driver"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/evolve/evolve/internal/plumbing/atomicfile"
)

const vacuumInto = "VACUUM INTO ?"

var errChanged = errors.New("the file changed while it was read: try again")

// Backup writes the database, as it stands at one moment, to a new file that needs no other
// beside it. The copy has the original's format and permissions. Runs go on meanwhile.
func (s *Store) Backup(ctx context.Context, path string) error {
	// SQLite would apply another database's log or journal to the copy.
	for _, taken := range []string{path, path + logSuffix, path + journalSuffix} {
		if exists(taken) {
			return fmt.Errorf("%s exists, and a backup replaces nothing: choose another name", taken)
		}
	}
	if err := checkNotCompanion(ctx, path); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("%s: %w", path, errNoFolder)
	}
	original, err := os.Stat(s.file())
	if err == nil {
		err = s.copyTo(ctx, path, original)
	}
	if err != nil {
		return fmt.Errorf("%s was not copied to %s: %w", s.path, path, err)
	}
	return nil
}

// copyTo copies the file itself, and not a temporary copy of another format.
func (s *Store) copyTo(ctx context.Context, path string, model fs.FileInfo) error {
	conn, _, err := s.connectOriginal(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	if _, err := conn.Exec("PRAGMA query_only = false", nil); err != nil { // it forbids writing the copy too
		return err
	}
	return writeCopy(path, model, func(partial string) error {
		_, err := conn.ExecContext(ctx, vacuumInto, []driver.NamedValue{{Ordinal: 1, Value: partial}})
		if conn.outdated() {
			return errChanged
		}
		return err
	})
}

// writeCopy has fill write a file, which is private until it is whole. Then it gets its
// name, and the owner and permissions of the model, if there is one.
func writeCopy(path string, model fs.FileInfo, fill func(partial string) error) error {
	// An absolute path is never taken for a URI.
	partial, err := filepath.Abs(path + ".partial-" + uniqueWord())
	if err != nil {
		return err
	}
	file, err := os.OpenFile(partial, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return errors.Unwrap(err) // without the partial file's name
	}
	if err = fill(partial); err == nil && model != nil {
		_, sameGroup := atomicfile.CopyOwner(file, model)
		_ = file.Chmod(copyPermissions(model.Mode(), sameGroup)) // not every filesystem has them
	}
	if err = cmp.Or(err, file.Close()); err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		_, _ = os.Remove(partial), os.Remove(partial+journalSuffix)
	}
	return err
}

// copyPermissions lets a copy's owner write it. Another group than the original's gets only what everybody had.
func copyPermissions(original fs.FileMode, sameGroup bool) fs.FileMode {
	const group, others = 0o070, 0o007
	permissions := original.Perm() | 0o600
	if !sameGroup {
		permissions = permissions&^group | permissions&others<<3
	}
	return permissions
}

func uniqueWord() string { return rand.Text()[:6] }
