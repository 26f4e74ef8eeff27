//go:build unix

package main

import (
	"os"

	"golang.org/x/sys/unix"
)

// hasNoReader reports whether a file is a pipe whose other end is closed.
func hasNoReader(file *os.File) bool {
	polled := []unix.PollFd{{Fd: int32(file.Fd()), Events: unix.POLLOUT}}
	for {
		if _, err := unix.Poll(polled, 0); err != unix.EINTR { //nolint:errorlint // Poll returns a bare errno
			return polled[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0
		}
	}
}
