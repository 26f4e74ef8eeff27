package redcode_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// pointingInward is any warrior, with most of its fields aimed at or beside its own lines.
func pointingInward(t *testing.T, game *redcode.Game, random *rand.Rand) *redcode.Warrior {
	t.Helper()
	drawn := anyWarrior(t, game, random)
	instructions := slices.Clone(drawn.Instructions())
	for line := range instructions {
		for _, field := range []*uint16{&instructions[line].A, &instructions[line].B} {
			if random.IntN(4) > 0 {
				*field = redcode.Reduce(random.IntN(len(instructions)+2)-1-line, game.Rules().CoreSize)
			}
		}
	}
	warrior, err := game.NewWarrior(instructions, drawn.Start())
	if err != nil {
		t.Fatal(err)
	}
	if pin, ok := drawn.PIN(); ok {
		return redcode.WithPIN(warrior, pin)
	}
	return warrior
}

func TestLabelledPrintsAssembleWithNoWarningHereAndInPMARS(t *testing.T) {
	pmars, random := newReference(t), rand.New(rand.NewPCG(6, 94))
	for _, preset := range []string{"nano", "tiny", "94", "88", "lp"} {
		game := gameOfVersion(t, preset, "0.9.5")
		for range 20 {
			warrior := pointingInward(t, game, random)
			printed := game.PrintLabelled(warrior, sim.Header{Name: "A\tname", Author: "Me", Comment: "ends in \\"})
			for _, source := range []string{printed, game.PrintLabelled(warrior, sim.Header{})} {
				again, warnings, err := game.Assemble(sim.Source{Text: source}, sim.Use{})
				if err != nil || len(warnings) > 0 || again.Code() != warrior.Code() {
					t.Fatalf("%v %v: this gives other code:\n%s", err, warnings, source)
				}
			}
			if output, messages, err := pmars.list(t, game.Rules(), printed); err != nil || messages != "" || !sameListing(game, warrior, output) {
				t.Fatalf("pMARS reads another warrior from:\n%s\n%v: %s%s", printed, err, output, messages)
			}
		}
	}
}

func TestLabelsSayWhatLinesAreFor(t *testing.T) {
	game := gameOfPreset(t, "tiny")
	warrior := testkit.Assemble(t, game, sim.Source{Text: "spl 1\nadd 4, 2\nmov 4, @1\nmov 3, 100\ndjn.f -3, <-50\ndat 44, 44\ndat <1, <-2"})
	const want = `;redcode-tiny
;name Stone
;assert CORESIZE == 800

        org     start
start   spl.b   1,      0
loop    add.f   step,   ptr
        mov.i   bomb,   @ptr
ptr     mov.i   bomb,   100
        djn.f   loop,   <-50
step    dat.f   44,     44
bomb    dat.f   <1,     <-2
        end
`
	if got := game.PrintLabelled(warrior, sim.Header{Name: "Stone"}); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
