package parts_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/internal/codectest"
	"github.com/evolve/evolve/genome/parts"
	"github.com/evolve/evolve/genome/redcodec"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

var hills = []string{"nano", "tiny", "94", "88", "lp"}

func newGame(t testing.TB, rules string) *redcode.Game {
	t.Helper()
	game, err := redcode.New(redcode.Presets()[rules])
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func newCodec(t testing.TB, game *redcode.Game, sources ...sim.Source) genome.Designer {
	t.Helper()
	codec, err := parts.New(game, sources, genome.Examples{})
	if err != nil {
		t.Fatal(err)
	}
	return codec
}

// breed gives random designs, and then as many again from long lines of descent.
func breed(codec genome.Designer, count int) []genome.Design {
	r, operators := codectest.Stream(7), codec.Operators()
	var designs []genome.Design
	for len(designs) < 2*count {
		var child sim.Warrior
		if len(designs) < count {
			child = codec.Random(r)
		} else {
			child = designs[r.IntN(len(designs))]
			for steps := 0; steps < 5; {
				next := operators[r.IntN(len(operators))].Apply(r, child, designs[r.IntN(len(designs))])
				if design, ok := next.(genome.Design); ok {
					child, steps = design, steps+1
				}
			}
		}
		if design, ok := child.(genome.Design); ok {
			designs = append(designs, design)
		}
	}
	return designs
}

func breedEveryOperator(t *testing.T, hill string) {
	game := newGame(t, hill)
	seed := redcodec.New(game, genome.Examples{}).Random(codectest.Stream(1))
	codectest.Breed(t, game, newCodec(t, game, parts.Builtin()...), seed)
}

func TestChildrenAreLegalNewAndRepeatable(t *testing.T) { breedEveryOperator(t, "nano") }

func TestRestoreReversesGenomeAndSourceIsTheProgram(t *testing.T) { restoreDesigns(t, 3) }

func restoreDesigns(t *testing.T, count int) {
	for _, hill := range hills {
		game := newGame(t, hill)
		other := newCodec(t, game, parts.Builtin()...)
		for _, design := range breed(newCodec(t, game, parts.Builtin()...), count) {
			source := design.Source(sim.Header{Name: "Test"})
			restored, err := other.Restore(design.Genome())
			if err != nil {
				t.Fatalf("%v\n%s", err, source)
			}
			if restored.Code() != design.Code() || restored.Genome() != design.Genome() || restored.Source(sim.Header{Name: "Test"}) != source {
				t.Fatalf("another design was restored for\n%s", source)
			}
			program, warnings, err := game.Assemble(sim.Source{Text: source}, sim.Use{})
			if err != nil || len(warnings) > 0 || program.Code() != design.Code() {
				t.Fatalf("the source is not the program: %v %v\n%s", err, warnings, source)
			}
		}
	}
}

func TestPMARSAssemblesExportsToTheStoredCode(t *testing.T) { assembleInPMARS(t, 3, "0.9.5") }

func assembleInPMARS(t *testing.T, count int, versions ...string) {
	for _, version := range versions {
		path, err := exec.CommandContext(t.Context(), "bash", testkit.Shared(t, "tools/pmars-headless"), version).Output()
		if err != nil {
			testkit.Missing(t, "pMARS "+version)
		}
		for _, hill := range hills {
			game := newGame(t, hill)
			for _, design := range breed(newCodec(t, game, parts.Builtin()...), count) {
				source := design.Source(sim.Header{Name: "Test", Author: "Tester"})
				listing, messages := list(t, strings.TrimSpace(string(path)), game.Rules(), source)
				if messages != "" || testkit.Assemble(t, game, sim.Source{Text: listing}).Code() != design.Code() {
					t.Fatalf("pMARS %s says %q and lists\n%s\nfor\n%s", version, messages, listing, source)
				}
			}
		}
	}
}

// list gives pMARS's listing of a source, without its heading, and its messages.
func list(t *testing.T, pmars string, rules redcode.Rules, source string) (listing, messages string) {
	t.Helper()
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "a.red"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	arguments := fmt.Sprintf("-r 0 -s %d -p %d -c %d -l %d -d %d a.red", rules.CoreSize, rules.Processes, rules.Cycles, rules.Length, rules.Distance)
	if rules.ICWS88 {
		arguments = "-8 " + arguments
	}
	var stdout, stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), pmars, strings.Fields(arguments)...)
	command.Dir, command.Stdout, command.Stderr = folder, &stdout, &stderr
	if err := command.Run(); err != nil {
		t.Fatalf("pMARS: %v\n%s\n%s", err, &stderr, source)
	}
	_, listing, _ = strings.Cut(stdout.String(), "\n")
	return listing, stderr.String()
}

func TestDamagedGenomesAreRefusedOrLegal(t *testing.T) {
	game := newGame(t, "tiny")
	codec, r, refused := newCodec(t, game, parts.Builtin()...), codectest.Stream(1), 0
	for _, design := range breed(codec, 10) {
		whole := design.Genome()
		if _, err := codec.Restore(whole[:r.IntN(len(whole))]); err == nil {
			t.Fatalf("a piece of %s was restored", whole)
		}
		for range 20 {
			damaged := []byte(whole)
			damaged[r.IntN(len(damaged))] = "ABCgh019+/"[r.IntN(10)]
			if restored, err := codec.Restore(string(damaged)); err != nil {
				refused++
			} else if _, err := game.Decode(restored.Code()); err != nil {
				t.Fatal(err)
			}
		}
	}
	if refused == 0 {
		t.Fatal("no damage was noticed")
	}
}

func TestWithNoPartsItBreedsAsRedcodec(t *testing.T) {
	game := newGame(t, "tiny")
	codec, plain := newCodec(t, game), redcodec.New(game, genome.Examples{})
	if codec.Random(codectest.Stream(3)).Code() != plain.Random(codectest.Stream(3)).Code() || len(codec.Operators()) != len(plain.Operators()) {
		t.Fatal("the codecs differ")
	}
}

func TestOnlyNanoBreedsDesignsAsPlainWarriors(t *testing.T) {
	for hill, want := range map[string]bool{"nano": true, "tiny": false} {
		codec, got := newCodec(t, newGame(t, hill), parts.Builtin()...), false
		design := breed(codec, 1)[0]
		for _, operator := range codec.Operators() {
			child := operator.Apply(codectest.Stream(1), design, design)
			_, isPlain := child.(*redcode.Warrior)
			got = got || isPlain
		}
		if got != want {
			t.Errorf("%s: a design has plain children: %v", hill, got)
		}
	}
}

func BenchmarkCodec(b *testing.B) {
	for _, hill := range hills {
		game := newGame(b, hill)
		codec := newCodec(b, game, parts.Builtin()...)
		designs, r, redraw := breed(codec, 50), codectest.Stream(1), codec.Operators()[0]
		time := func(name string, work func(genome.Design)) {
			b.Run(hill+"/"+name, func(b *testing.B) {
				for b.Loop() {
					work(designs[r.IntN(len(designs))])
				}
			})
		}
		time("new", func(genome.Design) { newCodec(b, game, parts.Builtin()...) })
		time("random", func(genome.Design) { codec.Random(r) })
		time("child", func(d genome.Design) { redraw.Apply(r, d, nil) })
		time("restore", func(d genome.Design) { _, _ = codec.Restore(d.Genome()) })
	}
}

func TestADesignGainsAndLosesLines(t *testing.T) {
	t.Parallel()
	game := newGame(t, "94nop")
	codec := newCodec(t, game, sim.Source{Text: ";role engine\ntop add #4, bomb\nmov bomb, @bomb\njmp top\nbomb dat 0, 0"})
	apply := func(name string, seed uint64, parent sim.Warrior) sim.Warrior {
		at := slices.IndexFunc(codec.Operators(), func(o genome.Operator) bool { return o.Name == name })
		return codec.Operators()[at].Apply(codectest.Stream(seed), parent, nil)
	}
	length := func(w sim.Warrior) int { return len(game.Opcodes(genome.Program(w))) }
	parent := codec.Random(codectest.Stream(1))
	for seed := range uint64(20) {
		longer := apply("add-line", seed, parent)
		shorter := apply("drop-line", seed, longer)
		restored, err := codec.Restore(shorter.(genome.Design).Genome())
		if length(longer) != 5 || length(shorter) != 4 || err != nil || restored.Code() != shorter.Code() {
			t.Fatalf("4 lines became %d and then %d (%v)", length(longer), length(shorter), err)
		}
		if source := longer.(genome.Design).Source(sim.Header{}); !strings.Contains(source, "; added by evolution") {
			t.Fatal(source)
		}
	}
}
