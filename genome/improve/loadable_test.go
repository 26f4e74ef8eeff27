package improve_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/improve"
	"github.com/evolve/evolve/genome/parts"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

func TestNoLineThatIsWrittenIsTooLongForPMARS(t *testing.T) {
	t.Parallel()
	game, plain := openGame(t, "tiny")
	fill := func(line, filler string, length int) string {
		return (line + strings.Repeat(filler, length))[:length] + "\n"
	}
	label := strings.Repeat("l", 130)
	source := sim.Source{Name: "long.red", Text: ";role engine\n" + fill(";strategy", " long", 400) +
		fill("step equ 4 ; 1..799 ;", " far", 255) + fill("top add.ab #step, 1 ;", " aim", 242) +
		fill(label+" mov 2, 3 ;", " throw", 255) + fill("jmp top, 0", "+0", 254) + "dat 0, " + label + "\n"}
	codec, err := improve.New(game, plain, source)
	if err != nil {
		t.Fatal(err)
	}
	tuner, err := improve.NewTuner(game, source, nil)
	if err != nil {
		t.Fatal(err)
	}
	designer, err := parts.New(game.(*redcode.Game), []sim.Source{source}, genome.Examples{})
	if err != nil {
		t.Fatal(err)
	}
	check := func(design sim.Warrior, written string) {
		t.Helper()
		for line := range strings.Lines(written) {
			if len(line) > redcode.MaxLineBytes+1 {
				t.Fatalf("%d bytes: %s", len(line), line)
			}
		}
		if testkit.Assemble(t, game, sim.Source{Text: written}).Code() != design.Code() {
			t.Fatalf("this is another warrior:\n%s", written)
		}
	}
	for _, design := range descendants(codec, codec.Original(), 60) {
		written := design.(genome.Design).Source(sim.Header{})
		if check(design, written); !strings.Contains(written, " far far") {
			t.Fatalf("the comments are gone:\n%s", written)
		}
	}
	for _, design := range descendants(tuner, tuner.Seed, 20) {
		check(design, tuner.Source(design))
	}
	design := designer.Random(rand.New(rand.NewPCG(1, 2))).(genome.Design)
	check(design, design.Source(sim.Header{}))
	part, err := parts.FromWarrior(game.(*redcode.Game), source, parts.Description{Roles: []string{"engine"}})
	if err != nil || part.Respelt != nil {
		t.Fatal(err, part.Respelt)
	}
	check(codec.Original(), part.Text)
}

func TestCodeThatPMARSCannotReadIsNamedBeforeTheSearch(t *testing.T) {
	t.Parallel()
	game, plain := openGame(t, "tiny")
	source := sim.Source{Name: "a.red", Text: "step equ 4\nmov step, 1" + strings.Repeat("+0", 150)}
	codec, err := improve.New(game, plain, source) // which a stored run still needs
	if err != nil {
		t.Fatal(err)
	}
	_, err = improve.NewTuner(game, source, nil)
	for _, err := range []error{err, codec.CheckLoadable()} {
		if err == nil || !strings.HasPrefix(err.Error(), "a.red:2: pMARS cannot read") {
			t.Errorf("got %v", err)
		}
	}
}
