package runs

import (
	"path/filepath"

	"golang.org/x/sys/windows"
)

// isOnNetwork knows both a share's own path and a drive letter that is mapped to it.
func isOnNetwork(folder string) bool {
	root, err := windows.UTF16PtrFromString(filepath.VolumeName(folder) + `\`)
	return err == nil && windows.GetDriveType(root) == windows.DRIVE_REMOTE
}
