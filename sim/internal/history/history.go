// Package history remembers, for each cell of a core, whose code it holds and
// which instruction wrote it. The replays of koth and Redcode name deaths with it.
//
// For each turn a replay calls [Core.Fetch], then [Core.Change] or [Core.Copy] for
// each write, and then [Core.Survive] unless the process died.
package history

import (
	"fmt"
	"reflect"
	"slices"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
)

// A Core is the past of a core whose instructions have the type I.
type Core[I any] struct {
	cells  []cell[I]
	format func(I) string
}

type cell[I any] struct {
	// placed is the last copy of a whole instruction to here, and changed the last
	// write of any kind. Their tick is 0 where there was none.
	placed, changed turn[I]
	origin          origin
	// inUse is the code that was last loaded here, or run here by its own side.
	inUse origin
}

// turn and origin are small forms of [sim.Turn] and [sim.Origin].
type turn[I any] struct {
	tick        int32
	address     uint16
	side        uint8
	origin      origin
	instruction I
}

type origin struct {
	owner uint8
	index uint16
}

func (o origin) export() sim.Origin { return sim.Origin{Owner: int(o.owner), Index: int(o.index)} }

// A Run is a turn, with the past of its cell as the turn found it. The zero Run
// stands for no turn.
type Run[I any] struct {
	turn[I]
	found cell[I]
	// home is the side's own code that stood in the latest of the process's cells where any had.
	home origin
}

// New makes the history of an empty core.
func New[I any](size int, format func(I) string) *Core[I] {
	return &Core[I]{cells: make([]cell[I], size), format: format}
}

// Clone gives a copy that shares nothing.
func (c *Core[I]) Clone() *Core[I] { return &Core[I]{cells: slices.Clone(c.cells), format: c.format} }

// Bytes is how much memory a clone takes.
func (c *Core[I]) Bytes() int { return len(c.cells) * int(reflect.TypeFor[cell[I]]().Size()) }

// Load notes that a side's code lies at an address.
func (c *Core[I]) Load(side, address, length int) {
	for index := range length {
		code := origin{uint8(1 + side), uint16(index)}
		c.cells[(address+index)%len(c.cells)] = cell[I]{origin: code, inUse: code}
	}
}

// Origin is the code that a cell holds.
func (c *Core[I]) Origin(address int) sim.Origin { return c.cells[address].origin.export() }

// Fetch begins a turn, in which a side runs the instruction at an address. It
// follows before, which is that process's previous run.
func (c *Core[I]) Fetch(tick, side, address int, instruction I, before *Run[I]) Run[I] {
	found, home := c.cells[address], before.home
	if int(found.inUse.owner) == 1+side {
		home = found.inUse
	}
	return Run[I]{turn[I]{int32(tick), uint16(address), uint8(side), found.origin, instruction}, found, home}
}

// Change notes that a run wrote a number of a cell.
func (c *Core[I]) Change(run *Run[I], address int) { c.cells[address].changed = run.turn }

// Copy notes that a run copied a whole instruction.
func (c *Core[I]) Copy(run *Run[I], from, to int) {
	target := &c.cells[to]
	target.placed, target.changed, target.origin = run.turn, run.turn, c.cells[from].origin
}

// Survive ends a run whose process lives on.
func (c *Core[I]) Survive(run *Run[I]) {
	if run.origin.owner == 1+run.side {
		c.cells[run.address].inUse, run.home = run.origin, run.origin
	}
}

// Turn describes a run.
func (c *Core[I]) Turn(run *Run[I]) sim.Turn { return *c.describe(run.turn) }

func (c *Core[I]) describe(t turn[I]) *sim.Turn {
	if t.tick == 0 {
		return nil
	}
	site := sim.Site{Cell: int(t.address), Text: c.format(t.instruction), Origin: t.origin.export()}
	return &sim.Turn{Tick: int(t.tick), Side: int(t.side), Site: site}
}

// Death explains a side's last run, given the one before it of the same process.
// The write that it blames is the one that put the instruction there, since a
// later change to a bomb's numbers is not what made it deadly.
func (c *Core[I]) Death(last, before *Run[I], what string) sim.Death {
	blamed := last.found.placed
	if blamed.tick == 0 {
		blamed = last.found.changed
	}
	death := sim.Death{Side: int(last.side), Clues: []sim.Clue{c.clue(last, what, blamed)}}
	if before.tick > 0 {
		death.Clues = append(death.Clues, c.clue(before, "came there from", before.found.changed))
	}
	if last.found.inUse.owner == 1+last.side {
		death.Struck = last.home.export()
	} else {
		death.Left = last.home.export()
	}
	return death
}

// DescribeDeath is the [sim.Side.Status] of a side that is out.
func DescribeDeath(tick, address int) string {
	return fmt.Sprintf("died in cycle %s, at address %d", text.Count(tick), address)
}

func (c *Core[I]) clue(run *Run[I], what string, written turn[I]) sim.Clue {
	return sim.Clue{Tick: int(run.tick), What: what, Site: c.Turn(run).Site, Written: c.describe(written)}
}
