package koth

import (
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/sim"
)

// lines turns the one-line programs of the tables into source.
func lines(program string) string { return strings.ReplaceAll(program, " / ", "\n") }

// A turnCase runs the first line of a program, which is loaded at 100.
type turnCase struct {
	name, before string
	after        string // if it differs
	next         int    // the line that would run next
}

func checkTurns(t *testing.T, cases []turnCase) {
	t.Helper()
	const origin = 100
	game := official(t)
	for _, c := range cases {
		m := newMachine(game.rules.CoreSize)
		m.load(0, assemble(t, game, lines(c.before)), origin)
		m.turn(0)
		if c.after == "" {
			c.after = c.before
		}
		want := assemble(t, game, lines(c.after)).instructions
		if got := m.core[origin:][:len(want)]; !slices.Equal(got, want) || m.pc[0] != origin+c.next {
			t.Errorf("%s: got %v and line %d, want %v and line %d", c.name, got, m.pc[0]-origin, want, c.next)
		}
	}
}

func TestTurns(t *testing.T) {
	checkTurns(t, []turnCase{
		{"MOV copies the whole cell", "mov 1 2 / cmp @7 #8 / dat 0 0", "mov 1 2 / cmp @7 #8 / cmp @7 #8", 1},
		{"an empty cell", "mov 50 1 / jmp 1 1", "mov 50 1 / dat #0 #0", 1},
		{"ADD keeps the opcode and modes", "add 1 2 / dat 3 4 / jmp #10 @20", "add 1 2 / dat 3 4 / jmp #13 @24", 1},
		{"ADD wraps each field alone", "add 1 2 / dat 1 1 / dat -1 2147483647", "add 1 2 / dat 1 1 / dat 0 -2147483648", 1},
		{"SUB", "sub 1 2 / dat 3 4 / dat 1 9", "sub 1 2 / dat 3 4 / dat -2 5", 1},
		{"a cell added to itself", "add 1 1 / dat 3 4", "add 1 1 / dat 6 8", 1},
		{"addresses wrap", "mov -8191 8194 / dat 5 5 / dat 0 0", "mov -8191 8194 / dat 5 5 / dat 5 5", 1},
		{"@ takes the operand's own field", "mov @1 @1 / dat 1 2 / dat 7 7 / dat 0 0", "mov @1 @1 / dat 1 2 / dat 7 7 / dat 7 7", 1},
		{"# counts from the load address", "jmp #5 0", "", 5},
		{"JMZ on zero", "jmz 9 1 / mov @0 #0", "", 9},
		{"JMZ needs both fields", "jmz 9 1 / dat 1 0", "", 1},
		{"8192 is not zero", "jmz 9 1 / dat 0 8192", "", 1},
		{"CMP ignores opcodes and modes", "cmp 1 2 / dat 3 4 / mov #3 @4", "", 1},
		{"CMP skips on a difference", "cmp 1 2 / dat 3 4 / dat 3 8196", "", 2},
		{"DAT stays", "dat 1 1", "", 0},
	})
}

func TestATieComesAfterEveryTurn(t *testing.T) {
	for cycles, want := range map[int]sim.Outcome{2: sim.Tie, 3: sim.Loss} {
		game := newGame(t, Rules{CoreSize: 64, Cycles: cycles, Length: 4})
		// It begins its third turn on an empty cell.
		doomed, sitter := assemble(t, game, lines("jmp 1 0 / jmp 1 0")), assemble(t, game, "jmp 0 0")
		starts := []int{20, 21}
		for _, result := range append(playPlain(game, doomed, sitter, starts), play(t, game.NewArena(), doomed, sitter, starts)...) {
			if result.Outcome != want {
				t.Errorf("%d cycles: got a %v, want a %v", cycles, result.Outcome, want)
			}
		}
	}
}
