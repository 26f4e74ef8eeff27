package runs

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
)

const queryOnly = "&_query_only=true"

// connectReader connects to the file that now has the store's name.
func (s *Store) connectReader(ctx context.Context) (*connection, error) {
	file := s.file()
	if writeProtection(file) != nil {
		return s.connectProtected(ctx, file)
	}
	if err := s.kind.prepare(ctx, file, Read); err != nil {
		return nil, err
	}
	conn, err := address{file, "mode=rw" + queryOnly}.connect() // mode=ro would leave the log behind
	if err != nil {
		return nil, err
	}
	conn.outdated = statFiles(file).anyMoved
	return conn, nil
}

// connectProtected reads a database without making any file beside it.
func (s *Store) connectProtected(ctx context.Context, file string) (*connection, error) {
	files := statFiles(file)
	at, outdated := address{file, "mode=ro"}, files.anyMoved
	log, index := files.found[logSuffix], files.found[indexSuffix]
	switch {
	case log != nil && index != nil:
		// Another user's run is going on, or was killed. SQLite reads both files as they are.
	case log != nil && log.Size() > 0:
		// In exclusive mode, SQLite builds the missing index in memory.
		at.options, outdated = "mode=ro&_locking_mode=EXCLUSIVE&vfs="+locklessVFS, files.changed
	default:
		at.options, outdated = "mode=ro&immutable=1", files.changed
	}
	found, err := s.kind.readFormat(ctx, at)
	if err != nil {
		return nil, err
	}
	if found.version < s.kind.latestVersion() {
		if at, err = s.upgraded.of(ctx, s.kind, at, files); err != nil {
			const cause = "it is read-only and of an earlier format"
			return nil, fmt.Errorf("%s, and making a temporary copy to read failed: %w", cause, err)
		}
		outdated = func() bool { return files.moved("") }
	}
	at.options += queryOnly
	conn, err := at.connect()
	if err != nil {
		return nil, err
	}
	conn.outdated = outdated
	return conn, nil
}

// An upgradedCopy stands in for a read-only database of an earlier format, which cannot be migrated in place.
type upgradedCopy struct {
	mutex    sync.Mutex
	folder   string // temporary
	original fileSet
}

// of gives the copy's address. It is made once, unless the original is replaced.
func (u *upgradedCopy) of(ctx context.Context, kind *Kind, original address, files fileSet) (address, error) {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	if u.folder == "" || u.original.moved("") {
		folder, err := os.MkdirTemp("", "evolve-")
		if err != nil {
			return address{}, err
		}
		if err := kind.copyAndMigrate(ctx, original, filepath.Join(folder, "runs.db")); err != nil {
			_ = os.RemoveAll(folder)
			return address{}, err
		}
		_ = os.RemoveAll(u.folder)
		u.folder, u.original = folder, files
	}
	return address{filepath.Join(u.folder, "runs.db"), "mode=ro&immutable=1"}, nil
}

func (k *Kind) copyAndMigrate(ctx context.Context, original address, file string) error {
	db := original.open()
	defer db.Close()
	if err := writeCopy(ctx, db, file); err != nil {
		return err
	}
	return k.migrate(ctx, address{file, "mode=rw&_synchronous=OFF"})
}

func (u *upgradedCopy) remove() {
	u.mutex.Lock()
	defer u.mutex.Unlock()
	_ = os.RemoveAll(u.folder) // which does nothing for ""
	u.folder = ""
}
