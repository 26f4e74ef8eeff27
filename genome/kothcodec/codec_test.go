package kothcodec

import (
	"fmt"
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/internal/codectest"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/koth"
)

func newGame(t testing.TB, rules koth.Rules) *koth.Game {
	t.Helper()
	game, err := koth.New(rules)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func TestChildrenAreLegalUnderAnyRules(t *testing.T) {
	for _, rules := range []koth.Rules{
		koth.Presets()["koth"],
		{CoreSize: 16, Cycles: 1, Length: 1},
		{CoreSize: 16, Cycles: 1, Length: 7},
		{CoreSize: 32768, Cycles: 1, Length: 500},
	} {
		game := newGame(t, rules)
		codectest.Breed(t, game, New(game, genome.Examples{}))
	}
}

func TestRemovalKeepsReferences(t *testing.T) {
	// The steps and the far address are not references. The pointer is, though
	// only @ says so.
	const source = `
		%s
loop	add step #pointer
		%s
		mov #step @pointer
		mov step #4000
pointer	dat 1 step
		%s
		jmp #loop 2
step	dat 0 -1`
	game := newGame(t, koth.Presets()["koth"])
	assemble := func(gaps ...any) sim.Warrior {
		return testkit.Assemble(t, game, sim.Source{Name: "test.red", Text: fmt.Sprintf(source, gaps...)})
	}
	for i, line := range []int{0, 1, 4} {
		gaps := []any{"", "", ""}
		gaps[i] = "cmp 0 0"
		if got := New(game, genome.Examples{}).Removals(assemble(gaps...))[line]; got.Code() != assemble("", "", "").Code() {
			t.Errorf("without line %d:\n%s", line, game.Print(got, sim.Header{}))
		}
	}
}

func TestMostRandomWarriorsLiveAlone(t *testing.T) {
	game := newGame(t, koth.Presets()["koth"])
	if share := codectest.LivingShare(game, New(game, genome.Examples{})); share < 0.6 {
		t.Errorf("only %.2f live", share)
	}
}

func BenchmarkCodec(b *testing.B) {
	codectest.Benchmark(b, New(newGame(b, koth.Presets()["koth"]), genome.Examples{}))
}
