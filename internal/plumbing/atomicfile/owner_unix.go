//go:build unix

package atomicfile

import (
	"io/fs"
	"os"
	"syscall"
)

// CopyOwner gives a file the owner and the group of a model, and reports which of them it
// now has. Only root may give a file away, and a user may choose only among their own groups.
func CopyOwner(file *os.File, model fs.FileInfo) (sameOwner, sameGroup bool) {
	info, err := file.Stat()
	if err != nil {
		return false, false
	}
	has, wanted := info.Sys().(*syscall.Stat_t), model.Sys().(*syscall.Stat_t)
	return has.Uid == wanted.Uid || file.Chown(int(wanted.Uid), -1) == nil,
		has.Gid == wanted.Gid || file.Chown(-1, int(wanted.Gid)) == nil
}
