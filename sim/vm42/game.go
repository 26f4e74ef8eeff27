// Package vm42 is the Corewar of the 42 schools: its assembler, its .cor files
// and its machine, as the school's reference programs behave.
//
// One to four champions are loaded, evenly spaced, into a ring of 4096 bytes.
// Each starts as one process with sixteen registers and a carry; r1 holds the
// negative of its player's number. In every cycle each process has a turn, the
// newest first. An idle process latches the opcode under its pc, waits for as
// many cycles as that costs, and only then reads the arguments and executes.
// Package [isa] has the instructions. A byte that is no opcode takes one cycle
// to step over, and an instruction that is not valid takes its full cost.
//
// Every cycle-to-die cycles, 1536 at first, a check removes the processes that
// have not executed live since the check before. Cycle-to-die then falls by 50
// if there were 21 lives or more, or if it has stood for ten checks. Once it is
// below zero the next check removes all. When no process is left, the player
// whom a live last named wins, whoever executed that live.
//
// The plain machine in this package says just that, and writes the school's
// logs. Arenas, and runs with no log, use the machine in internal/tuned.
package vm42

import (
	"cmp"
	"fmt"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42/internal/referee"
	"github.com/evolve/evolve/sim/vm42/isa"
)

// Rules are what a preset fixes.
type Rules struct {
	// Short follows the assignment's short specification where it differs from
	// the school's machine: a check that leaves one player ends the battle, only
	// lives shorten cycle-to-die, arguments are read at the latch, aff prints r1.
	Short bool `toml:"-" json:"short"`
	// Cycles ends a battle, which the player reported last then wins. 0 sets no limit.
	Cycles int `toml:"cycles" json:"cycles"`
	// Length is the most bytes that a champion may have.
	Length int `toml:"length" json:"length"`
	// Processes is the most that a battle may hold at once.
	Processes int `toml:"processes" json:"processes"`
	// Work is the budget of a scored battle, in the unit of [sim.Result.Work]: about
	// 10 for each instruction, which equal processes execute as one. A battle that
	// passes it, or Processes, is cut and counts as a tie.
	Work int64 `toml:"work" json:"work"`
	// Placements counts the distances at which a pair is played. One of them is
	// always the school's, half the arena.
	Placements int `toml:"placements" json:"placements"`
	// Players is the number of champions in a scored battle, up to 4. 0 stands for 2.
	Players int `toml:"players" json:"players"`
}

// The limits on rules.
const (
	maxCycles     = 10_000_000
	maxProcesses  = 10_000_000
	maxWork       = 1_000_000_000_000
	maxPlacements = 1000
)

// Presets gives the rules by name.
func Presets() map[string]Rules {
	school := Rules{Length: isa.MaxCode, Processes: 2_000_000, Work: 1_000_000_000, Placements: 1, Players: 2}
	short := school
	short.Short, short.Cycles = true, 100_000
	return map[string]Rules{"vm42": school, "vm42-short": short}
}

// A Game is the 42 machine under one set of rules. It is a [sim.Game],
// a [sim.Melee] and a [sim.Linker].
type Game struct {
	rules Rules
	// largeBattles has an entry for each battle that is using more than an arena's own memory.
	largeBattles chan struct{}
}

// New checks the rules.
func New(rules Rules) (*Game, error) {
	fewestCycles := int64(0)
	if rules.Short {
		fewestCycles = 1 // nothing else ends a battle with few lives
	}
	for _, key := range []struct {
		name               string
		value, least, most int64
	}{
		{"cycles", int64(rules.Cycles), fewestCycles, maxCycles},
		{"length", int64(rules.Length), isa.MaxSize, isa.MaxCode},
		{"processes", int64(rules.Processes), isa.MaxPlayers, maxProcesses},
		{"work", rules.Work, 1, maxWork},
		{"placements", int64(rules.Placements), 1, maxPlacements},
		{"players", int64(cmp.Or(rules.Players, 2)), 2, isa.MaxPlayers},
	} {
		if key.value < key.least {
			return nil, sim.RuleErrorf(key.name, "is %d, under the minimum of %d", key.value, key.least)
		}
		if key.value > key.most {
			return nil, sim.RuleErrorf(key.name, "is %d, over the limit of %d", key.value, key.most)
		}
	}
	return &Game{rules, make(chan struct{}, maxLargeBattles)}, nil
}

// Rules are those that the game was made with.
func (g *Game) Rules() Rules { return g.rules }

// A Warrior is a champion.
type Warrior struct {
	code   string
	header sim.Header
}

// Code is the bytes that the machine loads.
func (w *Warrior) Code() string { return w.code }

// Header holds its .name and .comment.
func (w *Warrior) Header() sim.Header { return w.header }

// Decode makes a champion of any bytes that fit.
func (g *Game) Decode(code string) (sim.Warrior, error) {
	if err := g.checkLength(len(code)); err != nil {
		return nil, err
	}
	return &Warrior{code: code}, nil
}

func (g *Game) checkLength(size int) error {
	if size > g.rules.Length {
		return fmt.Errorf("the code takes %d bytes, over the limit of %d", size, g.rules.Length)
	}
	return nil
}

// limits are those of a run. A scored battle also has the work budget.
func (g *Game) limits() referee.Limits {
	return referee.Limits{Short: g.rules.Short, MaxCycles: g.rules.Cycles, MaxProcesses: int64(g.rules.Processes)}
}

func (g *Game) scoredLimits() referee.Limits {
	limits := g.limits()
	limits.MaxWork = g.rules.Work
	return limits
}
