//go:build !unix

package terminal

import "os"

// isPrompting cannot be told from the output's modes here.
func isPrompting(*os.File) bool { return false }
