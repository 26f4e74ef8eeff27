package runs

import (
	"errors"
	"io/fs"

	"golang.org/x/sys/windows"
)

// locklessVFS is SQLite's name for its file layer that takes no locks.
const locklessVFS = "win32-none"

// isProtected reports that a file or folder exists, and that we may not write to it.
func isProtected(path string) bool {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return false
	}
	// For a folder, FILE_WRITE_DATA is the right to add a file.
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(
		name, windows.FILE_WRITE_DATA, shareAll, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
	if err == nil {
		_ = windows.CloseHandle(handle)
	}
	return errors.Is(err, fs.ErrPermission) || errors.Is(err, windows.ERROR_WRITE_PROTECT)
}

// sameFile reports that a name still belongs to a file that we hold open, which
// Windows sees to: it lets nobody delete or rename one.
func sameFile(_, _ fs.FileInfo) bool { return true }

// shareLog has nothing to do, since files take their access rights from their folder.
func (fileSet) shareLog() {}
