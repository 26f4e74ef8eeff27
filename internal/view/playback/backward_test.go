package playback

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/evolve/evolve/sim"
)

func TestSearchingBackwardsFindsWhatATraceDoes(t *testing.T) {
	t.Parallel()
	for _, rules := range []string{"koth", "nano", "vm42"} {
		const longest = 600
		game, chance := openGame(t, rules), rand.New(rand.NewPCG(3, 4))
		hill, hits := builtinHill(t, rules, game), 0
		for range 6 {
			a, b := hill[chance.IntN(len(hill))], hill[chance.IntN(len(hill))]
			start := chance.IntN(game.Starts(a, b))
			plain, written, ticks := game.Replay(a, b, start), []int{0}, map[int][]int{}
			plain.(sim.Tracer).Trace(func(turn sim.Turn) {
				for _, cell := range turn.Wrote {
					written, ticks[cell] = append(written, cell), append(ticks[cell], turn.Tick)
				}
			})
			for range longest {
				plain.Step()
			}
			timeline := NewTimeline(func() sim.Replay { return game.Replay(a, b, start) })
			narrator := NewNarrator(nil, timeline.Replay())
			timeline.spacing, timeline.mostBytes = 100*time.Microsecond, 6*timeline.bytes()
			for range 5 {
				cell, until, want := written[chance.IntN(len(written))], chance.IntN(longest), 0
				if later, _ := slices.BinarySearch(ticks[cell], until+1); later > 0 {
					want = ticks[cell][later-1]
					hits++
				}
				search := timeline.SearchBackwards(until, narrator.Breakpoints([]Condition{{OnWrite, narrator.Address(cell)}}))
				hit, done := search.Continue(time.Now())
				for !done {
					hit, done = search.Continue(time.Now())
				}
				if (hit == nil) != (want == 0) || hit != nil && hit.Turn.Tick != want {
					t.Fatalf("%s: the last write to %d up to tick %d is at %d, not %+v", rules, cell, until, want, hit)
				}
			}
		}
		if hits == 0 {
			t.Errorf("%s: no search had anything to find", rules)
		}
	}
}

func TestEveryHitOfATickIsTold(t *testing.T) {
	t.Parallel()
	lineUp, narrator := lineUpOf(t, openGame(t, "koth"), "mov 0 #99|jmp 0 0", "add #1 #97|jmp 0 0")
	timeline := NewTimeline(func() sim.Replay { return lineUp.Replay(0) })
	write := narrator.Breakpoints([]Condition{{OnWrite, "99"}})
	backwards, _ := timeline.SearchBackwards(9, write).Continue(never)
	for _, hit := range []*Hit{backwards, timeline.Run(9, never, write)} {
		const want = "a wrote to 99, with MOV 0 #99 at 0 (line 1); then b wrote to 99, with ADD #1 #97 at 2 (line 1)"
		if got := narrator.DescribeHit(*hit); got != want {
			t.Error(got)
		}
	}
}
