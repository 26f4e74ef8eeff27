package koth

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

// checkAgainstPlain fails at the first start that an arena gets wrong.
func checkAgainstPlain(t testing.TB, game *Game, arena sim.Arena, a, b *Warrior, starts []int) {
	t.Helper()
	want := playPlain(game, a, b, starts)
	for i, got := range play(t, arena, a, b, starts) {
		if got != want[i] {
			t.Fatalf("%+v, %s: tuned %+v, plain %+v\na:\n%sb:\n%s", game.rules, game.DescribeStart(a, b, starts[i]),
				got, want[i], game.Print(a, sim.Header{}), game.Print(b, sim.Header{}))
		}
	}
}

// checkPairs plays pairs of every breed in one arena, on batches of at most
// `batch` starts, or on every start if that is 0.
func checkPairs(t *testing.T, rules Rules, seed uint64, pairs, batch int) {
	t.Helper()
	game := newGame(t, rules)
	arena := game.NewArena()
	breeder := newBreeder(t, game, seed)
	for range pairs {
		a, b := breeder.any(), breeder.any()
		checkAgainstPlain(t, game, arena, a, b, breeder.starts(game.Starts(a, b), batch))
	}
}

// randomRules favours small cores, where the warriors meet far more often.
func randomRules(r *rand.Rand) Rules {
	size := minCoreSize << r.IntN(1+r.IntN(12))
	return Rules{CoreSize: size, Cycles: 1 + r.IntN(min(8*size, 40_000)), Length: min(64, size/2-1)}
}

func TestTunedEqualsPlainOnSampledBatches(t *testing.T) {
	checkPairs(t, Presets()["koth"], 1, 300, 8)
}

func TestTunedEqualsPlainOnFullBatches(t *testing.T) {
	checkPairs(t, Rules{CoreSize: 128, Cycles: 512, Length: 24}, 2, 200, 0)
	checkPairs(t, Rules{CoreSize: 512, Cycles: 2048, Length: 64}, 3, 10, 0)
}

func TestTunedEqualsPlainUnderOtherRules(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 0))
	for range 60 {
		checkPairs(t, randomRules(r), r.Uint64(), 30, 12)
	}
	checkPairs(t, Rules{CoreSize: 32768, Cycles: maxCycles, Length: 1000}, 5, 12, 2)
	checkPairs(t, Rules{CoreSize: minCoreSize, Cycles: 1, Length: 1}, 6, 50, 0)
}

// A wrong number seldom changes who wins, so these warriors check one after 400 laps, and die if it is wrong.
func TestLeapsLeaveExactValues(t *testing.T) {
	const program = `
		top  add one n
		     add step work
		work %s
		     cmp n laps
		     jmp done 0
		     jmp top 0
		done cmp #%d want
		     jmp 0 0
		     dat 0 0
		one  dat 1 1
		n    dat 0 0
		laps dat 400 400
		step dat %s
		want dat %s`
	game := official(t)
	arena, sitter := game.NewArena(), assemble(t, game, "jmp 0 0")
	for _, c := range []struct {
		name, work, step string
		cell             int
		want             string
	}{
		{"a growing sum, every fourth lap", "add n #1000", "0 2048", 1000, "20200 20200"},
		{"the last of many stores", "mov n #1000", "0 2048", 3048, "397 397"},
		{"a chain of copies", "mov #10 #13", "3 3", 13 + 3*400, "7 9"},
	} {
		checker := assemble(t, game, fmt.Sprintf(program, c.work, c.cell, c.step, c.want))
		starts := []int{12000, 12001}
		for _, result := range append(playPlain(game, checker, sitter, starts), play(t, arena, checker, sitter, starts)...) {
			if result.Outcome != sim.Tie {
				t.Errorf("%s: cell %d does not hold %s", c.name, c.cell, c.want)
			}
		}
	}
}

// FuzzTunedEqualsPlain explores the seeds that the tests above leave.
func FuzzTunedEqualsPlain(f *testing.F) {
	f.Add(uint64(7))
	f.Fuzz(func(t *testing.T, seed uint64) {
		checkPairs(t, randomRules(rand.New(rand.NewPCG(seed, 1))), seed, 200, 16)
	})
}

func TestPlayStopsWhenCancelled(t *testing.T) {
	game := official(t)
	imp := assemble(t, game, "mov 0 1")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := game.NewArena().Play(ctx, imp, imp, []int{0}, make([]sim.Result, 1)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestPlayAllocatesNothing(t *testing.T) {
	game := official(t)
	arena, warriors := game.NewArena(), hill(t, game)
	starts, results := []int{0, 999, 5000}, make([]sim.Result, 3)
	allocations := testkit.Allocations(func() {
		if err := arena.Play(t.Context(), warriors[0], warriors[1], starts, results); err != nil {
			t.Fatal(err)
		}
	})
	if allocations != 0 {
		t.Errorf("Play allocates %v times", allocations)
	}
}
