package runs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// While a database is open, SQLite keeps two files beside it: the write-ahead log, and an
// index to it in shared memory. A copy is not in WAL mode, and while one is being changed it
// has a rollback journal instead.
const (
	logSuffix     = "-wal"
	indexSuffix   = "-shm"
	journalSuffix = "-journal"
)

var fileSuffixes = []string{"", logSuffix, indexSuffix}

// A fileSet is those of a database's three files that existed at one moment, by suffix.
//
// They are never opened from Go: on Unix, closing a file drops every lock that
// the process holds on it, SQLite's included.
type fileSet struct {
	database string
	found    map[string]fs.FileInfo
}

func statFiles(database string) fileSet {
	files := fileSet{database, map[string]fs.FileInfo{}}
	for _, suffix := range fileSuffixes {
		if info, err := os.Stat(database + suffix); err == nil {
			files.found[suffix] = info
		}
	}
	return files
}

// moved reports that a file was deleted or renamed since, or that another has taken its name.
func (f fileSet) moved(suffix string) bool {
	before := f.found[suffix]
	if before == nil {
		return false
	}
	now, err := os.Stat(f.database + suffix)
	return err != nil || !sameFile(before, now)
}

func (f fileSet) anyMoved() bool { return f.moved("") || f.moved(logSuffix) || f.moved(indexSuffix) }

// changed reports that the content may differ by now. The index and an empty log do not
// count, since readers make them too.
func (f fileSet) changed() bool {
	now := statFiles(f.database)
	return slices.ContainsFunc([]string{"", logSuffix}, func(suffix string) bool {
		before, after := f.found[suffix], now.found[suffix]
		if isEmpty(before) || isEmpty(after) {
			return isEmpty(before) != isEmpty(after)
		}
		return !sameFile(before, after) || before.Size() != after.Size() || !before.ModTime().Equal(after.ModTime())
	})
}

func isEmpty(file fs.FileInfo) bool { return file == nil || file.Size() == 0 }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// hasJournal reports that a change may have been left half made, which only a connection that writes can undo.
func hasJournal(database string) bool {
	info, err := os.Stat(database + journalSuffix)
	return err == nil && info.Size() > 0
}

// ErrReadOnly says that a database cannot be changed, for its own permissions or its folder's.
var ErrReadOnly = errors.New("read-only")

// writeProtection says what keeps a database from being written, if anything does.
func writeProtection(database string) error {
	if isProtected(filepath.Dir(database)) {
		return fmt.Errorf("its folder is %w", ErrReadOnly)
	}
	if _, err := os.Stat(database); err == nil {
		for _, suffix := range []string{"", logSuffix, indexSuffix, journalSuffix} {
			if isProtected(database + suffix) {
				return fmt.Errorf("the file %s is %w", filepath.Base(database+suffix), ErrReadOnly)
			}
		}
	}
	return nil
}
