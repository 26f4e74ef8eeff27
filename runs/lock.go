package runs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"runtime"
	"time"

	"github.com/gofrs/flock"

	"github.com/evolve/evolve/internal/plumbing/atomicfile"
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
	return takeLock(ctx, s.file(), name, wait)
}

// A lock file cannot be opened while another process is making or removing it, so a failure is tried again.
const mostLockFailures = 100

var errNoFolder = errors.New("its folder does not exist")

func takeLock(ctx context.Context, database, name string, wait bool) (lock, error) {
	path, failures := lockPath(database, name), 0
	for {
		errMaking := makeLockFile(path, database, "")
		file := existingLock(path)
		held, err := file.TryLock()
		switch {
		case errors.Is(errMaking, errNoFolder):
			return lock{}, errMaking
		case err != nil && failures >= mostLockFailures:
			return lock{}, cmp.Or(errMaking, unusableLock(path, err))
		case err != nil:
			failures++
		case held && isCurrent(file):
			return lock{file}, nil
		case held:
			_ = file.Unlock()
			continue
		case !wait:
			return lock{}, ErrBusy
		default:
			failures = 0
		}
		if err := pause(ctx); err != nil {
			return lock{}, err
		}
	}
}

func pause(ctx context.Context) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(10 * time.Millisecond):
		return nil
	}
}

func existingLock(path string) *flock.Flock { return flock.New(path, flock.SetFlag(os.O_RDONLY)) }

// makeLockFile leaves one that exists as it is. Anyone may read it, since it holds no secret and
// may outlive the database's permissions. Who may write the database may write it, as locking over NFS needs.
func makeLockFile(path, database, content string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	switch {
	case errors.Is(err, fs.ErrExist):
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return errNoFolder
	case err != nil:
		return fmt.Errorf("cannot write in its folder: %w", errors.Unwrap(err))
	}
	permissions := fs.FileMode(0o644)
	if model, err := os.Stat(database); err == nil {
		permissions |= model.Mode().Perm()
		atomicfile.CopyOwner(file, model)
	}
	_ = file.Chmod(permissions) // not every filesystem has them
	_, err = file.WriteString(content)
	if err = cmp.Or(err, file.Close()); err != nil {
		_ = os.Remove(path)
	}
	return err
}

func unusableLock(path string, err error) error {
	return fmt.Errorf("%s cannot be locked (%w): if no process is using it, delete it", path, cmp.Or(errors.Unwrap(err), err))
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

var runLockSuffix = regexp.MustCompile(`^-run(\d+)\.lock$`)

// isHeld is false in doubt.
func isHeld(path string) bool {
	file := existingLock(path)
	defer file.Close()
	free, err := file.TryRLock()
	return !free && err == nil
}
