package runs

import (
	"context"
	"database/sql"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// A MovedError says that a database was deleted, moved or replaced while it was
// being written. The store takes no more changes.
type MovedError struct {
	// Path is the file that went: the database, or one that SQLite keeps beside it.
	Path string
	// Saved is a new database with all that the store held, from which its runs can be resumed.
	Saved string
}

func (e *MovedError) Error() string {
	return fmt.Sprintf("%s was deleted or moved while in use. All that it held is saved in %s", e.Path, e.Saved)
}

const (
	// checkpointEvery is how far the database file may fall behind its log.
	checkpointEvery = 2 * time.Second
	// restingLogSize is what a log shrinks to, after another program's long read made it grow.
	restingLogSize = 16 << 20
)

// A guard keeps what a store writes from being lost. It moves the log into the
// database file regularly, and notices when the files are taken away, which
// SQLite does not: it would go on writing to a file without a name.
type guard struct {
	db    *sql.DB
	path  string // as it was given
	files fileSet
	stop  func()

	mutex sync.Mutex
	moved *MovedError
	// lastSeen is the database file, whose owner and permissions a rescued copy gets.
	lastSeen fs.FileInfo
}

func startGuard(ctx context.Context, s *Store) (*guard, error) {
	// Reading opens the log, which then stays for as long as the connection.
	statements := fmt.Sprintf("PRAGMA journal_size_limit = %d; SELECT count(*) FROM sqlite_schema", restingLogSize)
	if _, err := s.db.ExecContext(ctx, statements); err != nil {
		return nil, err
	}
	g := &guard{db: s.db, path: s.path, files: statFiles(s.file())}
	g.lastSeen = g.files.found[""]
	g.files.shareLog()
	stopping := make(chan struct{})
	var running sync.WaitGroup
	running.Go(func() { g.checkpointUntil(stopping) })
	g.stop = sync.OnceFunc(func() {
		close(stopping)
		running.Wait()
	})
	return g, nil
}

func (g *guard) checkpointUntil(stopping <-chan struct{}) {
	for {
		select {
		case <-time.After(checkpointEvery):
			g.checkpoint("PRAGMA wal_checkpoint(PASSIVE)")
		case <-stopping:
			// Closing empties the log only if no other process has the file open.
			g.checkpoint("PRAGMA busy_timeout = 250; PRAGMA wal_checkpoint(TRUNCATE)")
			return
		}
	}
}

// checkpoint leaves a moved file alone, since it may be in use under its new name.
func (g *guard) checkpoint(statement string) {
	if !g.files.anyMoved() {
		_, _ = g.db.Exec(statement) // after a failure the log still holds everything
	}
}

// rescued gives the error of a store whose files were found to have moved.
func (g *guard) rescued() error {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.moved == nil {
		return nil
	}
	return g.moved
}

// rescueIfMoved saves the database to a new file, if one of its own has gone.
func (g *guard) rescueIfMoved() error {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.moved != nil {
		return g.moved
	}
	gone := slices.IndexFunc(fileSuffixes, g.files.moved)
	if info, err := os.Stat(g.files.database); err == nil && gone != 0 {
		g.lastSeen = info
	}
	if gone < 0 {
		return nil
	}
	path := g.path + fileSuffixes[gone]
	saved, err := g.save()
	if err != nil {
		return fmt.Errorf("%s was deleted or moved while in use, and saving what it held failed: %w", path, err)
	}
	g.removeOrphans()
	g.moved = &MovedError{Path: path, Saved: saved}
	return g.moved
}

// save writes a copy beside the database, or among the temporary files if its folder has gone too.
func (g *guard) save() (path string, err error) {
	name := filepath.Base(g.files.database)
	name = strings.TrimSuffix(name, filepath.Ext(name)) + "-rescued-" + uniqueWord() + ".db"
	for _, folder := range []string{filepath.Dir(g.files.database), os.TempDir()} {
		path = filepath.Join(folder, name)
		err = writeCopy(path, g.lastSeen, func(partial string) error {
			_, err := g.db.Exec(vacuumInto, partial)
			return err
		})
		if err == nil {
			break
		}
	}
	return path, err
}

// removeOrphans removes the log of a database that has gone. SQLite would apply
// it to the next file of that name, such as the rescued one, and so corrupt it.
func (g *guard) removeOrphans() {
	if !g.files.moved("") {
		return
	}
	for _, suffix := range []string{logSuffix, indexSuffix} {
		if !g.files.moved(suffix) {
			_ = os.Remove(g.files.database + suffix)
		}
	}
}
