//go:build !unix

package atomicfile

import (
	"io/fs"
	"os"
)

// CopyOwner has nothing to do here, where a file takes its access rights from its folder.
func CopyOwner(*os.File, fs.FileInfo) (sameOwner, sameGroup bool) { return true, true }
