//go:build !unix

package main

import "os"

// hasNoReader is never asked where there is no SIGPIPE.
func hasNoReader(*os.File) bool { return false }
