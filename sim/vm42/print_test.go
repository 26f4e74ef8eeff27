package vm42

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

// reassemble checks that a champion's source gives its code again.
func reassemble(t *testing.T, game *Game, warrior sim.Warrior, header sim.Header) (source string, again sim.Warrior) {
	t.Helper()
	source = game.Print(warrior, header)
	again = testkit.Assemble(t, game, sim.Source{Name: "printed.s", Text: source})
	if again.Code() != warrior.Code() {
		t.Fatalf("%x came back as %x, from\n%s", warrior.Code(), again.Code(), source)
	}
	return source, again
}

func TestChampionsDisassembleForTheSchoolsAssembler(t *testing.T) {
	game := newGame(t, "vm42")
	for _, path := range sharedFiles(t, "champions/*.cor") {
		warrior := testkit.Assemble(t, game, testkit.Source(t, path))
		source, again := reassemble(t, game, warrior, warrior.Header())
		if strings.Contains(source, ".byte") || string(game.Link(again, again.Header())) != readFile(t, path) {
			t.Errorf("%s came back changed, or with .byte", path)
		}
	}
}

func TestAnyBytesDisassemble(t *testing.T) {
	game, r := newGame(t, "vm42"), rand.New(rand.NewPCG(3, 0))
	for _, code := range []string{"", "\x01", "\x10\x41\x01", "\x10\x40\x64", "\x02\x50\x01\x01"} {
		reassemble(t, game, &Warrior{code: code}, sim.Header{})
	}
	for range 200 {
		reassemble(t, game, &Warrior{code: randomCode(r)}, sim.Header{})
	}
}

func TestHeadersStayText(t *testing.T) {
	game := newGame(t, "vm42")
	for given, want := range map[sim.Header]sim.Header{
		{Name: "a\"\nlive %1\n#", Comment: "\x1b[2J\x00"}: {Name: "a'\nlive %1\n#", Comment: "\ufffd[2J\ufffd"},
		{Name: "n", Author: "me", Comment: "c"}:           {Name: "n", Comment: "By me. c"},
		{Name: "x" + strings.Repeat("é", 100)}:            {Name: "x" + strings.Repeat("é", 63)},
		{Name: "caf\xe9"}:                                 {Name: "caf\xe9"},
	} {
		if _, again := reassemble(t, game, champion(t, game, survivor), given); again.Header() != want {
			t.Errorf("%q came back as %q, want %q", given, again.Header(), want)
		}
	}
}

func TestLabelsTellWhatLinesAreFor(t *testing.T) {
	game := newGame(t, "vm42")
	warrior := champion(t, game, "st r1,31|sti r1,%:b,%1|fork %:b|lfork %:c|ld :d,r2|zjmp %:e|.byte 0|.byte 0|.byte 0|.byte 0|"+
		"live %0|a: zjmp %:a|b: live %0|c: st r2,:d|d: aff r1|e: st r1,-100|zjmp %:c|st r2,:f|f:")
	want := header + `
	st r1, 31	# writes into signed + 1
	sti r1, %:child, %1
	fork %:child
	lfork %:child2
	ld :patched, r2
	zjmp %:skip
	.byte 0
	.byte 0
	.byte 0
	.byte 0
signed:	live %0
loop:	zjmp %:loop
child:	live %0
child2:	st r2, :patched
patched:	aff r1
skip:	st r1, -100
	zjmp %:child2
	st r2, :end
end:
`
	if got := game.PrintLabelled(warrior, warrior.Header()); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestLabelledSourceAssemblesToTheSameCode(t *testing.T) {
	game, r := newGame(t, "vm42"), rand.New(rand.NewPCG(8, 0))
	codes := []string{"", "\x01"}
	for range 100 {
		codes = append(codes, randomCode(r), storingCode(r))
	}
	for _, code := range codes {
		source := game.PrintLabelled(&Warrior{code: code}, sim.Header{Name: "n"})
		again, warnings, err := game.Assemble(sim.Source{Name: "printed.s", Text: source}, sim.Use{})
		if err != nil || again.Code() != code || strings.Contains(fmt.Sprint(warnings), "already defined") {
			t.Fatalf("%x does not come back (%v, %v) from\n%s", code, err, warnings, source)
		}
	}
}
