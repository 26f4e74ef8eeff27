//go:build unix

package testkit

import (
	"syscall"
	"time"
)

// UserTime is this process's user time so far. Other load disturbs it less than the clock.
func UserTime() time.Duration { return time.Duration(usage().Utime.Nano()) }

// CPUTime is [UserTime] with the system's time added.
func CPUTime() time.Duration {
	spent := usage()
	return time.Duration(spent.Utime.Nano() + spent.Stime.Nano())
}

func usage() *syscall.Rusage {
	var spent syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &spent); err != nil {
		panic(err) // only for bad arguments
	}
	return &spent
}
