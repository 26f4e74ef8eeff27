package vm42

import (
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
