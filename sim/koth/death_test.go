package koth

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/evolve/evolve/sim"
)

// logTurns plays a battle on the bare machine, and lists every turn.
func logTurns(game *Game, a, b *Warrior, start int) (turns []sim.Turn) {
	m := newMachine(game.rules.CoreSize)
	offset, first := place(a, start)
	m.load(0, a, 0)
	m.load(1, b, offset)
	for played := 0; played == 0 || !turns[played-1].Died; played++ {
		side := (first + played) % 2
		turn := sim.Turn{Tick: 1 + played/2, Side: side, Site: sim.Site{Cell: m.pc[side], Text: m.core[m.pc[side]].String()}}
		did := m.turn(side)
		turn.Died, turn.Wrote = did.died, []int{did.wrote}
		turns = append(turns, turn)
	}
	return turns
}

// latest is the last of the turns that fits, or nil.
func latest(turns []sim.Turn, fits func(sim.Turn) bool) (place int, turn *sim.Turn) {
	for place, turn := range slices.Backward(turns) {
		if fits(turn) {
			return place, &sim.Turn{Tick: turn.Tick, Side: turn.Side, Site: turn.Site}
		}
	}
	return 0, nil
}

// cluesIn searches a log backwards for what a death should name.
func cluesIn(turns []sim.Turn) []sim.Clue {
	last, earlier := turns[len(turns)-1], turns[:len(turns)-1]
	_, written := latest(earlier, func(t sim.Turn) bool { return t.Wrote[0] == last.Cell && t.Text[:3] == "MOV" })
	if written == nil {
		_, written = latest(earlier, func(t sim.Turn) bool { return t.Wrote[0] == last.Cell })
	}
	clues := []sim.Clue{{Tick: last.Tick, What: "died on", Site: last.Site, Written: written}}
	if place, before := latest(earlier, func(t sim.Turn) bool { return t.Side == last.Side }); before != nil {
		_, written = latest(earlier[:place], func(t sim.Turn) bool { return t.Wrote[0] == before.Cell })
		clues = append(clues, sim.Clue{Tick: before.Tick, What: "came there from", Site: before.Site, Written: written})
	}
	return clues
}

func TestTheNamedDeathIsThePlainInterpreters(t *testing.T) {
	game := official(t)
	arena, breeder, killers := game.NewArena(), newBreeder(t, game, 17), map[int]int{}
	for losses := 0; losses < 200; {
		a, b := breeder.any(), breeder.any()
		start := breeder.IntN(game.Starts(a, b))
		if play(t, arena, a, b, []int{start})[0].Outcome != sim.Loss {
			continue
		}
		losses++
		replay := game.Replay(a, b, start)
		sim.Finish(replay)
		want := []sim.Death{{Side: 0, Clues: cluesIn(logTurns(game, a, b, start))}}
		if diff := cmp.Diff(want, replay.(sim.Explainer).Deaths(), cmpopts.IgnoreTypes(sim.Origin{})); diff != "" {
			t.Fatalf("start %d: %s\na:\n%sb:\n%s", start, diff, game.Print(a, sim.Header{}), game.Print(b, sim.Header{}))
		}
		if written := want[0].Clues[0].Written; written != nil {
			killers[written.Side]++
		}
	}
	if killers[0] < 5 || killers[1] < 20 {
		t.Errorf("too few deaths were written by each side to prove much: %v", killers)
	}
}
