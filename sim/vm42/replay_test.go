package vm42

import (
	"slices"
	"testing"
)

func TestFrameFollowsTheOrderOfTheWarriors(t *testing.T) {
	game := newGame(t, "vm42")
	a, b := champion(t, game, "st r1,100|"+survivor), champion(t, game, "ld %0,r2|zjmp %0")
	for start, originOfA := range []int{2048, 0} {
		replay := game.Replay(a, b, start)
		for range 25 {
			replay.Step()
		}
		frame := replay.Frame()
		if frame.Tick != 25 || frame.Status != "cycle to die 1536" ||
			frame.Owners[originOfA+100] != 1 || frame.Owners[2048-originOfA] != 2 || frame.Owners[1000] != 0 ||
			frame.Glyphs[originOfA+100] != "ff" || !slices.Equal(frame.Sides[0].Cells, []int{originOfA + 22}) ||
			frame.Sides[0].Status != "lives 1, last in cycle 25" || frame.Sides[1].Status != "no lives" {
			t.Errorf("start %d: %q, %+v", start, frame.Status, frame.Sides)
		}
		if got, want := replay.Inspect(originOfA + 22)[6:], ": 09  zjmp %-5; processes here: 1"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
