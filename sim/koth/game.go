package koth

import (
	"fmt"
	"math/bits"

	"github.com/evolve/evolve/sim"
)

// Rules are the numbers of the machine.
type Rules struct {
	// CoreSize is the number of cells, a power of two.
	CoreSize int `toml:"core_size" json:"core_size"`
	// Cycles is how many turns each side gets before the battle is a tie.
	Cycles int `toml:"cycles" json:"cycles"`
	// Length is the most lines that a warrior may have.
	Length int `toml:"length" json:"length"`
}

const (
	minCoreSize = 16
	maxCoreSize = 65_535
	maxCycles   = 1_000_000
)

// Presets gives the challenge's rules, named "koth".
func Presets() map[string]Rules {
	return map[string]Rules{"koth": {CoreSize: 8192, Cycles: 32768, Length: 64}}
}

// A Game is the Nano Core War under one set of [Rules].
type Game struct{ rules Rules }

var (
	_ sim.Game   = (*Game)(nil)
	_ sim.Placer = (*Game)(nil)
)

// New checks the rules. An error starts with the key of the value at fault.
func New(rules Rules) (*Game, error) {
	size := rules.CoreSize
	switch {
	case size > maxCoreSize:
		return nil, sim.RuleErrorf("core_size", "is %d, over the limit of 65,535", size)
	case size < minCoreSize:
		return nil, sim.RuleErrorf("core_size", "is %d, under the minimum of %d", size, minCoreSize)
	case bits.OnesCount(uint(size)) != 1:
		return nil, sim.RuleErrorf("core_size", "is %d, but koth needs a power of two, such as %d", size, 1<<(bits.Len(uint(size))-1))
	case rules.Cycles < 1:
		return nil, sim.RuleErrorf("cycles", "is %d, under the minimum of 1", rules.Cycles)
	case rules.Cycles > maxCycles:
		return nil, sim.RuleErrorf("cycles", "is %d, over the limit of 1,000,000", rules.Cycles)
	case rules.Length < 1:
		return nil, sim.RuleErrorf("length", "is %d, under the minimum of 1", rules.Length)
	case rules.Length >= size/2:
		return nil, sim.RuleErrorf("length", "is %d, over the limit of %d for two warriors in a core of %d", rules.Length, size/2-1, size)
	}
	return &Game{rules: rules}, nil
}

// Rules gives the rules that the game was made with.
func (g *Game) Rules() Rules { return g.rules }

// Starts counts the gaps between two warriors, twice: once for each first mover.
func (g *Game) Starts(a, b sim.Warrior) int {
	return 2 * (g.rules.CoreSize - length(a) - length(b))
}

func length(warrior sim.Warrior) int { return len(warrior.(*Warrior).instructions) }

// place gives b's distance from a at a start, and the side that moves first.
// The controller lets the second mover touch the end of the first, but not the
// reverse, so b lies one cell further on when it moves first.
func place(a sim.Warrior, start int) (offset, first int) {
	first = start % 2
	return length(a) + start/2 + first, first
}

// DescribeStart gives b's offset from a, and whether a moves first or second.
func (g *Game) DescribeStart(a, _ sim.Warrior, start int) string {
	offset, first := place(a, start)
	return fmt.Sprintf("offset %d, moving %s", offset, [...]string{"first", "second"}[first])
}

// StartAt is the start with a at 0 moving first, and b at offset.
func (g *Game) StartAt(a, b sim.Warrior, offset int) (int, error) {
	lowest, highest := length(a), g.rules.CoreSize-1-length(b)
	if offset < lowest || offset > highest {
		return 0, fmt.Errorf("offset %d is out of range: these warriors allow %d to %d", offset, lowest, highest)
	}
	return 2 * (offset - lowest), nil
}

// Offset is where b lies at a start, with a at 0.
func (g *Game) Offset(a, _ sim.Warrior, start int) int {
	offset, _ := place(a, start)
	return offset
}

// Series is nil: no battle affects another.
func (g *Game) Series(_, _ sim.Warrior) []int { return nil }

// result counts a battle's work in turns. The kernel leaps over many of them, but
// how many depends on the batch, and work must be the same on every path.
func result(outcome sim.Outcome, cycles int) sim.Result {
	const setUp = 100
	return sim.Result{Outcome: outcome, Work: uint32(setUp + 2*cycles)}
}
