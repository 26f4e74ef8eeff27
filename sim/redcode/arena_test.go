package redcode

import (
	"context"
	"errors"
	"slices"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

const (
	impSource   = "mov.i #0, 1"
	dwarfSource = "add #4, 3\nmov 2, @2\njmp -2\ndat #0, #0"
	// This one lives only in every third round, which it counts in P-space.
	counterSource = "ldp.ab #1, count\nadd #1, count\nstp.b count, #1\nmod #3, count\ncount jmz 0, #0"
)

func TestPlayAllocatesNothing(t *testing.T) {
	game := mustGame(t, Presets()["nano"])
	arena, starts, ctx := game.NewArena(), sim.Spread(142), t.Context()
	results := make([]sim.Result, len(starts))
	for _, source := range []string{impSource, counterSource} {
		a, b := assemble(t, game, source), assemble(t, game, dwarfSource)
		allocations := testkit.Allocations(func() {
			if err := arena.Play(ctx, a, b, starts, results); err != nil {
				t.Fatal(err)
			}
			arena.Profile(a)
		})
		if allocations != 0 {
			t.Errorf("%v allocations for %q", allocations, source)
		}
	}
}

// An impatient context is cancelled once it has been asked a few times.
type impatient struct {
	context.Context
	asks int
}

func (c *impatient) Err() error {
	if c.asks--; c.asks < 0 {
		return context.Canceled
	}
	return nil
}

func TestPlayStopsInsideABattleAndForgetsIt(t *testing.T) {
	rules := Presets()["nano"]
	rules.Cycles = MaxCycles
	game := mustGame(t, rules)
	arena, sitter := game.NewArena(), assemble(t, game, "jmp 0")
	err := arena.Play(&impatient{t.Context(), 2}, sitter, sitter, []int{0}, make([]sim.Result, 1))
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want the context's error", err)
	}
	if got := playArena(t, arena, sitter, assemble(t, game, "dat 0"), []int{0}); got[0].Outcome != sim.Win {
		t.Errorf("the next battle is a %v, want a win", got[0].Outcome)
	}
}

func TestASeriesCarriesPSpaceAndBeginsAfresh(t *testing.T) {
	game := mustGame(t, Presets()["nano"])
	arena, counter, sitter := game.NewArena(), assemble(t, game, counterSource), assemble(t, game, "jmp 0")
	if game.Series(sitter, assemble(t, game, "stp #1, #1\njmp 0")) != nil {
		t.Error("a pair that never reads P-space is a series")
	}
	series := game.Series(sitter, counter)[:7]
	want := []sim.Outcome{sim.Win, sim.Win, sim.Tie, sim.Win, sim.Win, sim.Tie, sim.Win}
	for range 2 {
		for round, result := range playArena(t, arena, sitter, counter, series) {
			replayed := sim.Finish(game.Replay(sitter, counter, series[round]))
			if result.Outcome != want[round] || replayed != result {
				t.Errorf("round %d is a %v, replayed a %v; want a %v", round+1, result.Outcome, replayed.Outcome, want[round])
			}
		}
	}
}

// A side with P processes, all bound for a DAT, dies in exactly P cycles, so a tie
// must not be called for it however the cycles fall against the kernel's slices.
func TestATieIsNotCalledOneCycleTooSoon(t *testing.T) {
	seen := map[sim.Outcome]bool{}
	for cycles := 100; cycles < 260; cycles++ {
		game := mustGame(t, Rules{CoreSize: 80, Cycles: cycles, Processes: 80, Length: 10, Distance: 10})
		swarm := assemble(t, game, "spl 1\nspl 1\nspl 1\nspl 1\nspl 1\nspl 1\ndat 0")
		breeder := assemble(t, game, "for 9\nspl #0\nrof\njmp -9")
		starts := []int{40, 41}
		got, want := playArena(t, game.NewArena(), swarm, breeder, starts), playPlain(t, game, swarm, breeder, starts)
		if !slices.Equal(got, want) {
			t.Errorf("with %d cycles: got %v, want %v", cycles, got, want)
		}
		seen[want[0].Outcome] = true
	}
	if !seen[sim.Tie] || !seen[sim.Loss] {
		t.Errorf("the cycles tried do not straddle the death: %v", seen)
	}
}

func TestDivisionStillKillsInACoreWithNoDAT(t *testing.T) {
	for _, op := range []string{"div", "mod"} {
		game := mustGame(t, Rules{CoreSize: 200, Cycles: 1000, Processes: 1, Length: 100, Distance: 100})
		sitter := assemble(t, game, "for 100\njmp 0\nrof")
		late := assemble(t, game, "djn 0, #199\n"+op+".ab #0, #1\nfor 98\njmp 0\nrof")
		if got := playArena(t, game.NewArena(), late, sitter, []int{0}); got[0].Outcome != sim.Loss {
			t.Errorf("%s by zero gave a %v, want a loss", op, got[0].Outcome)
		}
	}
}

func TestWorkCountsTurns(t *testing.T) {
	const setUp = 21
	game := mustGame(t, Presets()["nano"])
	sitter := assemble(t, game, "jmp 0")
	for source, turns := range map[string][2]uint32{"dat 0": {1, 2}, "nop 0\nnop 0": {5, 6}, "jmp 0": {1600, 1600}} {
		for start, result := range playArena(t, game.NewArena(), assemble(t, game, source), sitter, []int{0, 1}) {
			if want := setUp + turns[start]; result.Work != want {
				t.Errorf("%q at start %d: the work is %d, want %d", source, start, result.Work, want)
			}
		}
	}
}
