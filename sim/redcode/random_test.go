package redcode

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

func mustGame(t testing.TB, rules Rules) *Game {
	t.Helper()
	game, err := New(rules)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func mustWarrior(t testing.TB, game *Game, start int, instructions ...Instruction) *Warrior {
	t.Helper()
	warrior, err := game.NewWarrior(instructions, start)
	if err != nil {
		t.Fatal(err)
	}
	return warrior
}

const wordCount = int(Opcodes) * int(Modifiers) * int(Modes) * int(Modes)

// nthWord counts through every opcode, modifier and pair of modes.
func nthWord(n int) Instruction {
	n %= wordCount
	return Instruction{Op: Opcode(n / 64 / 7), Modifier: Modifier(n / 64 % 7), AMode: Mode(n / 8 % 8), BMode: Mode(n % 8)}
}

// randomNumber favours small numbers, so that operands often meet in one cell.
func randomNumber(random *rand.Rand, coreSize int) uint16 {
	if random.IntN(4) == 0 {
		return uint16(random.IntN(coreSize))
	}
	return Reduce(random.IntN(7)-3, coreSize)
}

// randomWarrior draws from all words, but with enough SPL and MOV.I that
// battles last and the two sides meet.
func randomWarrior(t testing.TB, random *rand.Rand, game *Game) *Warrior {
	instructions := make([]Instruction, 1+random.IntN(min(game.rules.Length, 12)))
	for line := range instructions {
		in := nthWord(random.IntN(wordCount))
		switch random.IntN(6) {
		case 0:
			in.Op = SPL
		case 1:
			in.Op, in.Modifier = MOV, ModI
		}
		in.A, in.B = randomNumber(random, game.rules.CoreSize), randomNumber(random, game.rules.CoreSize)
		instructions[line] = in
	}
	start := random.IntN(len(instructions))
	if random.IntN(2) == 0 {
		start = 0
		instructions[0].Op, instructions[0].AMode = SPL, Immediate
	}
	warrior := mustWarrior(t, game, start, instructions...)
	if random.IntN(2) == 0 {
		return warrior.withPIN(int64(random.IntN(2)))
	}
	return warrior
}

func randomLineUp(t testing.TB, random *rand.Rand, game *Game) []*Warrior {
	lineUp := make([]*Warrior, game.Players())
	for side := range lineUp {
		lineUp[side] = randomWarrior(t, random, game)
	}
	return lineUp
}

func asSim(lineUp []*Warrior) []sim.Warrior {
	var warriors []sim.Warrior
	for _, warrior := range lineUp {
		warriors = append(warriors, warrior)
	}
	return warriors
}

// withLimits draws each limit from the divisors of the core size, or leaves it off.
func withLimits(random *rand.Rand, rules Rules) Rules {
	for _, limit := range []*int{&rules.ReadLimit, &rules.WriteLimit} {
		if random.IntN(4) > 0 {
			for *limit = 1 + random.IntN(rules.CoreSize/2); rules.CoreSize%*limit != 0; {
				*limit++
			}
		}
	}
	return rules
}

// meleeRules are random rules for up to that many players. Some cores are so tight
// that pMARS gives up placing by trial.
func meleeRules(random *rand.Rand, most int) Rules {
	rules := randomRules(random)
	rules.Players = 2 + random.IntN(most-1)
	rules.CoreSize += (rules.Players - 2) * rules.Distance
	if random.IntN(3) == 0 {
		return withLimits(random, rules)
	}
	return rules
}

// listing spells a warrior without the printer, so that a fault there cannot hide one here.
func listing(game *Game, warrior *Warrior) string {
	var text strings.Builder
	fmt.Fprintf(&text, ";redcode\n;assert 1\nORG %d\n", warrior.start)
	if warrior.hasPIN {
		fmt.Fprintf(&text, "PIN %d\n", warrior.pin)
	}
	for _, in := range warrior.instructions {
		fmt.Fprintln(&text, in.Format(game.rules.CoreSize))
	}
	return text.String()
}

// playPlain is Arena.Play on the plain interpreter.
func playPlain(t testing.TB, game *Game, a, b *Warrior, starts []int) []sim.Result {
	t.Helper()
	memory := newPSpace(game.rules, 2)
	return playArena(t, &arena{rules: game.rules, pspace: memory, player: newMachine(game.rules, memory)}, a, b, starts)
}

func playArena(t testing.TB, arena sim.Arena, a, b sim.Warrior, starts []int) []sim.Result {
	t.Helper()
	results := make([]sim.Result, len(starts))
	if err := arena.Play(t.Context(), a, b, starts, results); err != nil {
		t.Fatal(err)
	}
	return results
}

type tally struct{ wins, losses, ties int }

func tallyOf(results []sim.Result) tally {
	var counts [3]int
	for _, result := range results {
		counts[result.Outcome]++
	}
	return tally{counts[sim.Win], counts[sim.Loss], counts[sim.Tie]}
}

func assemble(t testing.TB, game *Game, source string) *Warrior {
	t.Helper()
	return testkit.Assemble(t, game, sim.Source{Name: "test.red", Text: source}).(*Warrior)
}

// mutant is one of the warriors with one number or one word changed.
func mutant(t testing.TB, random *rand.Rand, game *Game, warriors []*Warrior) *Warrior {
	parent := warriors[random.IntN(len(warriors))]
	instructions := slices.Clone(parent.instructions)
	in := &instructions[random.IntN(len(instructions))]
	switch random.IntN(3) {
	case 0:
		in.A = randomNumber(random, game.rules.CoreSize)
	case 1:
		in.B = randomNumber(random, game.rules.CoreSize)
	default:
		*in = fromWord(nthWord(random.IntN(wordCount)).word(), in.A, in.B)
	}
	return mustWarrior(t, game, parent.start, instructions...)
}
