package runs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// ErrBusy says that another process is writing the run.
var ErrBusy = errors.New("another process is running it")

// A lock is held on a file beside the database, and dies with its process.
type lock struct{ file *flock.Flock }

func lockPath(database, name string) string { return database + "-" + name + ".lock" }

func (s *Store) lock(ctx context.Context, name string, wait bool) (lock, error) {
	if s.protected != nil {
		return lock{}, s.protected
	}
	return takeLock(ctx, lockPath(s.file(), name), wait)
}

func takeLock(ctx context.Context, path string, wait bool) (lock, error) {
	const mostFailures = 100
	failures := 0
	for {
		file := flock.New(path)
		held, err := file.TryLock()
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return lock{}, errors.New("its folder does not exist")
		case isBeingRemoved(err) && failures < mostFailures:
			failures++
		case err != nil:
			return lock{}, fmt.Errorf("cannot write in its folder: %w", errors.Unwrap(err))
		case held && isCurrent(file):
			return lock{file}, nil
		case held:
			_ = file.Unlock()
			continue
		case !wait:
			return lock{}, ErrBusy
		}
		select {
		case <-ctx.Done():
			return lock{}, ctx.Err()
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// isCurrent is false for a file that its last holder removed after we opened it.
func isCurrent(file *flock.Flock) bool {
	opened, err := file.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(file.Path())
	return err == nil && sameFile(opened, named)
}

// release removes the lock's file too. Failing at that leaves an empty file that
// nobody holds, which does no harm.
func (l lock) release() {
	if runtime.GOOS == "windows" {
		// There a file can be removed only while nobody has it open.
		_ = l.file.Unlock()
		_ = os.Remove(l.file.Path())
		return
	}
	// If the database was deleted, the name may be a new one's lock by now.
	if l.file.Locked() && isCurrent(l.file) {
		_ = os.Remove(l.file.Path())
	}
	_ = l.file.Unlock()
}

func runLock(id int64) string { return fmt.Sprintf("run%d", id) }
