//go:build unix

package runs

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// locklessVFS is SQLite's name for its file layer that takes no locks.
const locklessVFS = "unix-none"

// isProtected reports that a file or folder exists, and that we may not write to it.
func isProtected(path string) bool {
	err := unix.Access(path, unix.W_OK)
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, unix.EROFS)
}

// sameFile reports that a name still belongs to a file that we hold open.
func sameFile(held, named fs.FileInfo) bool { return os.SameFile(held, named) }

// shareLog gives the log and its index the database's group. SQLite gives them only its
// permissions, which would then admit the wrong users.
func (f fileSet) shareLog() {
	group := func(file fs.FileInfo) int { return int(file.Sys().(*syscall.Stat_t).Gid) }
	for _, suffix := range []string{logSuffix, indexSuffix} {
		if database, file := f.found[""], f.found[suffix]; database != nil && file != nil && group(file) != group(database) {
			_ = os.Lchown(f.database+suffix, -1, group(database)) // it may be another user's
		}
	}
}
