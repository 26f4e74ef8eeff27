package vm42

import (
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42/isa"
)

func TestMeleesEndAsOnTheBaseline(t *testing.T) {
	baseline, game := testkit.Baseline(t, "vm42-baseline"), newGame(t, "vm42", func(r *Rules) { r.Players, r.Processes = 4, 2000 })
	paths, r := sharedFiles(t, "champions/*.cor"), rand.New(rand.NewPCG(5, 0))
	arena, outcomes := game.NewMeleeArena(), map[sim.Outcome]int{}
	for played := 0; played < 20; {
		r.Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
		lineUp := make([]sim.Warrior, 4-played%4/3)
		for i := range lineUp {
			lineUp[i] = testkit.Assemble(t, game, testkit.Source(t, paths[i]))
		}
		number, results := r.IntN(game.Seatings(lineUp)), make([]sim.Result, 1)
		if err := arena.Play(t.Context(), lineUp, []int{number}, results); err != nil {
			t.Fatal(err)
		}
		battle := &arena.(*meleeArena).machine
		if results[0].Cut {
			continue // the baseline would take seconds
		}
		played++
		order := orderOf(len(lineUp), number)
		var files []string
		for _, warrior := range order[:len(lineUp)] {
			files = append(files, paths[warrior])
		}
		want, err := exec.CommandContext(t.Context(), baseline, files...).Output()
		if got := fmt.Sprintf("%d\t%d\n", 1+battle.Winner(), battle.Cycle); err != nil || got != string(want) {
			t.Fatalf("%v: got %q, want %q (%v)", files, got, want, err)
		}
		if firstWon := files[want[0]-'1'] == paths[0]; firstWon != (results[0].Outcome == sim.Win) {
			t.Errorf("%v: the baseline gives %q, and %s gets %+v", files, want, paths[0], results[0])
		}
		outcomes[results[0].Outcome]++
	}
	if outcomes[sim.Win] == 0 || outcomes[sim.Loss] == 0 {
		t.Errorf("outcomes: %v", outcomes)
	}
}

func TestMeleeArenaAgreesWithReplay(t *testing.T) {
	game := newGame(t, "vm42", func(r *Rules) { r.Cycles, r.Processes, r.Placements = 12_000, 300, 5 })
	r, arena, results := rand.New(rand.NewPCG(6, 0)), game.NewMeleeArena(), make([]sim.Result, 1)
	for range 100 {
		lineUp := make([]sim.Warrior, 2+r.IntN(3))
		for i := range lineUp {
			lineUp[i] = &Warrior{code: randomCode(r)}
		}
		number := r.IntN(game.Seatings(lineUp))
		if err := arena.Play(t.Context(), lineUp, []int{number}, results); err != nil {
			t.Fatal(err)
		}
		replay := game.ReplayMelee(lineUp, number)
		for side, seen := range replay.Frame().Sides {
			if glyph := replay.Frame().Glyphs[seen.Cells[0]]; glyph != fmt.Sprintf("%02x", lineUp[side].Code()[0]) {
				t.Fatalf("side %d begins on %s, which is not its code", side, glyph)
			}
		}
		if got, want := results[0], sim.Finish(replay); got != want || (got.Margin > 0) != (got.Outcome == sim.Win) {
			t.Fatalf("%s: %+v, want %+v", game.DescribeSeating(lineUp, number), got, want)
		}
	}
}

func TestSeatingsAreDistinctFairAndApart(t *testing.T) {
	game := newGame(t, "vm42", func(r *Rules) { r.Placements = 9 })
	for players := 2; players <= isa.MaxPlayers; players++ {
		lineUp, seen := slices.Repeat([]sim.Warrior{&Warrior{}}, players), map[string]bool{}
		for number := range game.Seatings(lineUp) {
			seen[game.DescribeSeating(lineUp, number)] = true
			s, end := game.seat(lineUp, number), isa.MemorySize
			if s.seatOfFirst() != players-1-number%players {
				t.Errorf("seating %d of %d players has the order %v", number, players, s.order)
			}
			for _, seat := range slices.Backward(s.seats[:players]) {
				if seat.Origin+isa.MaxCode > end {
					t.Errorf("seating %d of %d players overlaps: %v", number, players, s.seats)
				}
				end = seat.Origin
			}
		}
		if want := 9 * []int{2: 2, 6, 24}[players]; len(seen) != want {
			t.Errorf("%d players have %d distinct seatings, want %d", players, len(seen), want)
		}
	}
}
