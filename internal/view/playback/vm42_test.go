package playback

import (
	"strings"
	"testing"
	"time"

	"github.com/evolve/evolve/sim"
)

// The child jumps out of the code, and outlives its parent there.
const strayChild = vm42Header + "ld %0, r2|fork %:child|wait: zjmp %:wait|child: live %-1|away: zjmp %300"

func TestAVM42ProcessThatStrayedNamesTheLineThatItLeft(t *testing.T) {
	t.Parallel()
	lineUp, narrator := lineUpOf(t, openGame(t, "vm42"), strayChild)
	timeline := NewTimeline(func() sim.Replay { return lineUp.Replay(0) })
	timeline.spacing = 0
	timeline.Seek(1000, time.Now().Add(time.Hour)) // so that the end is found from a snapshot
	timeline.FindEnd(never)
	if got := narrator.Explain(timeline.End().Deaths[0])[0].Text; !strings.Contains(got, "having left its own code (line 7, away)") {
		t.Error(got)
	}
}

func TestAVM42TraceHasEachRemoval(t *testing.T) {
	t.Parallel()
	lineUp, narrator := lineUpOf(t, openGame(t, "vm42"), strayChild)
	replay, removed := lineUp.Replay(0), map[int]int{}
	replay.(sim.Tracer).Trace(func(turn sim.Turn) {
		if narrator.Events(turn) == "died at a check" {
			removed[turn.Process] = turn.Tick
		}
	})
	sim.Finish(replay)
	if len(removed) != 2 || removed[1] != 1536 || removed[2] != 3072 {
		t.Errorf("the processes were removed in the cycles %v", removed)
	}
}
