package koth

import (
	"slices"
	"testing"

	"github.com/evolve/evolve/sim"
)

func TestReplayShowsABattle(t *testing.T) {
	game := newGame(t, Rules{CoreSize: 16, Cycles: 100, Length: 4})
	a, b := assemble(t, game, lines("mov 9 6 / mov 8 #5 / jmp 0 0")), assemble(t, game, "jmp 0 7")
	start, err := game.StartAt(a, b, 5)
	if err != nil {
		t.Fatal(err)
	}
	replay := game.Replay(a, b, start)
	if !replay.Step() {
		t.Fatal("the battle ended in its first cycle")
	}
	frame := replay.Frame()
	if want := []uint8{1, 1, 1, 0, 0, 2, 1, 0}; frame.Tick != 1 || !slices.Equal(frame.Owners[:8], want) {
		t.Errorf("tick %d has owners %v, want tick 1 with %v", frame.Tick, frame.Owners[:8], want)
	}
	if got := replay.Inspect(5); got != "JMP 0 7" {
		t.Errorf("cell 5 holds %s", got)
	}
	if replay.Step() || replay.Result().Outcome != sim.Win {
		t.Errorf("the second cycle should win, and gave a %v", replay.Result().Outcome)
	}
	replay.Step() // does nothing once the battle is over
	if last := replay.Frame(); last.Tick != 2 || last.Sides[0].Cells[0] != 2 || last.Sides[1].Processes != 0 {
		t.Errorf("the last frame is tick %d with sides %+v", last.Tick, last.Sides)
	}
}
