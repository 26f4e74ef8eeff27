package parts_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/internal/codectest"
	"github.com/evolve/evolve/genome/parts"
	"github.com/evolve/evolve/sim"
)

// named makes a part whose name and author are the name of its file.
func named(name string, lines ...string) sim.Source {
	source := file(append([]string{";name " + name, ";author " + name}, lines...)...)
	source.Name = name
	return source
}

var smallLibrary = []sim.Source{
	named("imp", ";role engine", "mov 0, 1"),
	named("pair", ";role engine", ";use a stone", ";use b stone", "spl a_START", "jmp b_START"),
	named("lead", ";role opening", "far equ 0 ; 10..70", "mov 1, far"),
	named("decoy", ";role opening", "far equ 0 ; 10..70", "nop <far"),
	named("flint", ";role stone", "far equ 0 ; 10..70", "jmp 0, <far"),
	named("slate", ";role stone", "far equ 0 ; 10..70", "djn 0, <far"),
	named("elsewhere", ";role engine", ";assert CORESIZE == 1", "mov 0, 1"),
}

func TestEveryWarriorHasTheRequiredParts(t *testing.T) {
	t.Parallel()
	sources := smallLibrary[:6]
	for _, hill := range []string{"nano", "tiny"} {
		for _, required := range [][]string{{"imp"}, {"lead"}, {"flint"}, {"decoy", "flint", "slate"}, {"pair", "slate"}} {
			game := newGame(t, hill)
			codec, err := parts.Load(t.Context(), game, parts.Library{Sources: sources, Required: required}, genome.Examples{})
			if err != nil {
				t.Fatal(err)
			}
			r, operators := codectest.Stream(1), codec.Operators()
			var warriors []sim.Warrior
			for range 20 {
				warriors = append(warriors, codec.Random(r))
			}
			for i := range 10 * len(operators) {
				if child := operators[i%len(operators)].Apply(r, warriors[r.IntN(len(warriors))], warriors[r.IntN(len(warriors))]); child != nil {
					warriors = append(warriors, child)
				}
			}
			for _, warrior := range warriors {
				design, isDesign := warrior.(genome.Design)
				if !isDesign {
					t.Fatalf("%s with %v made a plain warrior", hill, required)
				}
				source := design.Source(sim.Header{})
				if slices.ContainsFunc(required, func(name string) bool { return !strings.Contains(source, "; "+name+" by "+name) }) {
					t.Fatalf("%s: this lacks one of %v:\n%s", hill, required, source)
				}
			}
		}
	}
}

func TestPartsThatCannotBeRequiredAreNamed(t *testing.T) {
	t.Parallel()
	builtin := smallLibrary[6]
	builtin.Name = "@builtin/elsewhere.red"
	for says, required := range map[string][]string{"holds both": {"imp", "flint"}, "other rules": {builtin.Name}} {
		library := parts.Library{Sources: append(smallLibrary[:6:6], builtin), Required: required}
		_, err := parts.Load(t.Context(), newGame(t, "tiny"), library, genome.Examples{})
		if fault, ok := errors.AsType[*sim.Error](err); !ok || fault.File != required[len(required)-1] || !strings.Contains(fault.Message, says) {
			t.Errorf("%v: got %v, want %q", required, err, says)
		}
	}
}

func TestCheckNamesEveryBadPart(t *testing.T) {
	t.Parallel()
	sources := append([]sim.Source{file("mov 0, 1"), file(";role engine", "; technique: imp", "mov 0, 1")}, smallLibrary...)
	described, err := parts.Check(t.Context(), newGame(t, "tiny"), sources)
	if err != nil {
		t.Fatal(err)
	}
	for i, d := range described {
		if isBad := i == 0 || d.File == "elsewhere"; isBad != (d.Fault != nil) || d.File != sources[i].Name {
			t.Errorf("source %d is described as %+v", i, d)
		}
	}
	if described[1].Origin != "technique: imp" || described[2].Author != "imp" {
		t.Errorf("got %+v", described[1:3])
	}
}
