package parts

import (
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim/redcode"
)

// A faulty built-in part would otherwise be left out without a word.
func TestEveryBuiltInPartFitsSomePreset(t *testing.T) {
	t.Parallel()
	admitted := map[string]bool{}
	for _, preset := range []string{"nano", "tiny", "94nop", "88", "lp"} {
		game, err := redcode.New(redcode.Presets()[preset])
		if err != nil {
			t.Fatal(err)
		}
		designer, err := New(game, Builtin(), genome.Examples{})
		if err != nil {
			t.Fatal(err)
		}
		markHeld(designer.(*codec).root, admitted, map[*part]bool{})
	}
	for _, source := range Builtin() {
		if !admitted[source.Name] {
			t.Errorf("%s fits no preset", source.Name)
		}
	}
}

func markHeld(holder *part, names map[string]bool, seen map[*part]bool) {
	for _, s := range holder.slots {
		for _, p := range s.candidates {
			if !seen[p] {
				seen[p], names[p.source.Name] = true, true
				markHeld(p, names, seen)
			}
		}
	}
}
