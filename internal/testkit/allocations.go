package testkit

import "testing"

// Allocations is how often a call allocates once it is warm. Go counts those of the
// whole process, such as the seven for a new thread, so this is the least of several tries.
func Allocations(call func()) int {
	least := testing.AllocsPerRun(1, call)
	for try := 1; try < 5 && least > 0; try++ {
		least = min(least, testing.AllocsPerRun(1, call))
	}
	return int(least)
}
