//go:build unix

package terminal

import (
	"os"

	"github.com/charmbracelet/x/term"
	"golang.org/x/sys/unix"
)

// isPrompting reports that a terminal reads lines without echo, as it does while a generator asks
// for a password. A live line would be drawn over the prompt.
func isPrompting(out *os.File) bool {
	modes, err := term.GetState(out.Fd())
	return err == nil && modes.Lflag&(unix.ECHO|unix.ICANON) == unix.ICANON
}
