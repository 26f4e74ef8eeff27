package parts_test

import (
	"path/filepath"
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

var asEngine = parts.Description{Name: "Mine", Author: "Me", Origin: "from: mine.red", Roles: []string{"engine"}}

// convert checks that random designs of the part are now and then the very warrior.
func convert(t *testing.T, game *redcode.Game, source sim.Source) parts.Conversion {
	t.Helper()
	part, err := parts.FromWarrior(game, source, asEngine)
	if err != nil {
		t.Fatalf("%v\n%s", err, source.Text)
	}
	library := parts.Library{Sources: []sim.Source{{Name: "p", Text: part.Text}}, Required: []string{"p"}}
	codec, err := parts.Load(t.Context(), game, library, genome.Examples{})
	if err != nil {
		t.Fatalf("%v\n%s", err, part.Text)
	}
	want, r := testkit.Assemble(t, game, source).Code(), codectest.Stream(1)
	for range 100 {
		if codec.Random(r).Code() == want {
			return part
		}
	}
	t.Fatalf("no design of\n%s\nis\n%s", part.Text, source.Text)
	return part
}

func TestAFileBecomesAPartWithItsOwnWords(t *testing.T) {
	t.Parallel()
	source := file("Dear hill,", ";redcode-tiny", ";name Old", ";password secret", ";strategy Bombs.", ";use a gate",
		"step equ 44 ; 44, 20", "gap equ 9 ; 5..20 ; to the bomb", "rows equ 2", "twice equ 2*step ; = 88",
		"top add #step, aim ; the loop", "aim mov bomb, top+300", "mov -1, <-50", "djn top, #3",
		"for rows", "dat 0, gap", "rof", "bomb dat >twice, 1", "end top", "Regards")
	const want = `;redcode-tiny
;name Mine
;author Me
;assert CORESIZE == 800
; from: mine.red
;role engine
;tuned

aimB    equ 300   ; 1-CORESIZE/2..CORESIZE/2
movB    equ -50   ; 1-CORESIZE/2..CORESIZE/2
djnB    equ 3     ; 1-CORESIZE/2..CORESIZE/2

;freeze
;strategy Bombs.
; use a gate
step equ 44 ; 1-CORESIZE/2..CORESIZE/2 ; 44, 20
gap equ 9 ; 5..20 ; to the bomb
rows equ 2 ; 0..MAXLENGTH
twice equ 2*step ; ; = 88
top add #step, aim ; the loop
aim mov bomb, top+aimB
mov -1, <movB
djn top, #djnB
for rows
dat 0, gap
rof
bomb dat >twice, 1
;thaw
end top
`
	for _, text := range []string{source.Text, strings.ReplaceAll(source.Text, "\n", "\r\n"), strings.ReplaceAll(source.Text, "\n", "\r")} {
		if part := convert(t, newGame(t, "tiny"), sim.Source{Text: text}); part.Text != want || part.Respelt != nil {
			t.Errorf("got (%v)\n%s", part.Respelt, part.Text)
		}
	}
}

func TestFrozenLinesKeepTheirNumbersInAPart(t *testing.T) {
	t.Parallel()
	part := convert(t, newGame(t, "tiny"), file(";freeze", "ring equ 267 ; 1..799", "mov 1, 100", ";thaw", "mov 200, ring"))
	if !strings.HasSuffix(part.Text, "\n;freeze\nring equ 267 ; ; 1..799\nmov 1, 100\n;thaw\nmov movA, ring\n") {
		t.Error(part.Text)
	}
}

func TestAPartStartsWhereItsWarriorDid(t *testing.T) {
	t.Parallel()
	for _, source := range []sim.Source{
		file("org 1", "dat 0, 70", "jmp 0 ; mine"),
		file("dat 0, 70", "START jmp 0 ; mine", "END START"),
		file("begin dat 0, 70", "jmp 0 ; mine", "end begin+1"),
	} {
		if part := convert(t, newGame(t, "tiny"), source); !strings.Contains(part.Text, "; mine") {
			t.Errorf("%v\n%s", part.Respelt, part.Text)
		}
	}
}

func TestWhatAPartCannotSayIsRespelt(t *testing.T) {
	t.Parallel()
	for _, source := range []sim.Source{
		file("sum equ 20+30", "mov 0, sum*2"),
		file("i for 2", "cell&i dat i, 99", "rof", "jmp cell01"),
		file("twice equ mov 0, 50", "equ mov 0, 60", "twice"),
		file("for 0", "Some words, and more.", "rof", "mov 0, 1"),
	} {
		if part := convert(t, newGame(t, "tiny"), source); part.Respelt == nil {
			t.Errorf("nothing is said of\n%s", part.Text)
		}
	}
}

func TestAnyWarriorBecomesAPart(t *testing.T) {
	t.Parallel()
	for _, hill := range []string{"nano", "tiny", "88"} {
		game, r := newGame(t, hill), codectest.Stream(1)
		plain := redcodec.New(game, genome.Examples{})
		for range 20 {
			convert(t, game, sim.Source{Text: game.Print(plain.Random(r), sim.Header{})})
		}
		paths, _ := filepath.Glob(filepath.Join(testkit.Root(), "configs", "hills", hill, "*.red"))
		for _, path := range paths {
			convert(t, game, testkit.Source(t, path))
		}
	}
}
