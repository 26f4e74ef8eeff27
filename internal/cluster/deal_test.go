package cluster

import (
	"testing"
	"time"
)

func TestAFullHand(t *testing.T) {
	t.Parallel()
	const ms = time.Millisecond
	for name, test := range map[string]struct {
		cores               int
		taskTime, roundTrip time.Duration
		open, otherCores    int // which take 4 ms for a task
		least, most         int
	}{
		"lasts for a few messages":      {1, 4 * ms, 0, 1000, 0, 13, 25},
		"and for a round trip too":      {1, 4 * ms, 100 * ms, 1000, 0, 38, 70},
		"has one long task in reserve":  {1, 500 * ms, 100 * ms, 1000, 0, 2, 2},
		"fills many cores":              {64, 4 * ms, 0, 300, 0, 300, 300},
		"leaves others their share":     {64, 4 * ms, 0, 300, 64, 150, 150},
		"is small on a slow worker":     {1, 40 * ms, 100 * ms, 60, 4, 2, 2},
		"never leaves a core with none": {8, 400 * ms, 0, 20, 64, 8, 8},
		"has a limit for instant tasks": {2, time.Microsecond, 0, 1e6, 0, 100, 1000},
	} {
		m, others := member{pace: pace{test.cores, test.taskTime}, roundTrip: test.roundTrip}, pace{test.otherCores, 4 * ms}
		if hand := m.fullHand(test.open, m.perSecond()+others.perSecond()); hand < test.least || hand > test.most {
			t.Errorf("%s: it is %d", name, hand)
		}
	}
}
