//go:build unix

package runs

import (
	"errors"
	"io/fs"
	"os"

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

// isBeingRemoved is never so, since removing a file takes one step.
func isBeingRemoved(error) bool { return false }
