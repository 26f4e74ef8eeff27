package koth

import (
	"testing"

	"github.com/evolve/evolve/sim"
)

func TestProfile(t *testing.T) {
	game := official(t)
	arena := game.NewArena()
	profile := func(program string) sim.Profile { return arena.Profile(assemble(t, game, lines(program))) }
	const loop = "add 3 1 / mov 2 2 / jmp -2 0 / "

	bomber, sitter, imp := profile(loop+"dat 0 4"), profile("jmp 0 0"), profile("mov 0 1")
	if bomber.Doomed || sitter.Doomed || imp.Doomed || !profile("mov 5 1 / jmp -1 0").Doomed {
		t.Error("only a warrior that dies alone is doomed")
	}
	for measure := range 2 {
		if s, b, i := sitter.Behaviour[measure], bomber.Behaviour[measure], imp.Behaviour[measure]; s >= b || b >= i || i > 1 {
			t.Errorf("measure %d: sitter %v, bomber %v, imp %v should rise to at most 1", measure, s, b, i)
		}
	}
	if profile(loop+"dat 0 4 / sub 1 1").Live != bomber.Live || profile(loop+"dat 0 8").Live == bomber.Live {
		t.Error("Live should follow the lines in use, and only those")
	}
	if again := profile(loop + "dat 0 4"); again != bomber {
		t.Errorf("a used arena gives %+v, and a fresh one %+v", again, bomber)
	}
}
