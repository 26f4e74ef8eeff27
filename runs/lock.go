package runs

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// ErrBusy says that another process is writing the run.
var ErrBusy = errors.New("another process is running it")

// A lock is held on a file beside the database, and dies with its process.
type lock struct{ file *flock.Flock }

func (s *Store) lockPath(name string) string {
	path := s.path
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	return path + "-" + name + ".lock"
}

func (s *Store) lock(ctx context.Context, name string, wait bool) (lock, error) {
	path := s.lockPath(name)
	for {
		file := flock.New(path)
		held, err := file.TryLock()
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return lock{}, errors.New("its folder does not exist")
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
	return err == nil && os.SameFile(opened, named)
}

func (l lock) release() {
	// Failing here leaves an empty file that nobody holds, which does no harm.
	_ = os.Remove(l.file.Path())
	_ = l.file.Unlock()
}

func runLock(id int64) string { return fmt.Sprintf("run%d", id) }
