// Package tuned plays battles on the 42 machine without giving every process a
// turn in every cycle. Its results are exactly the plain machine's.
//
// Groups. Processes that differ only in rank, their place in the order of turns,
// are one group, which executes once for all of them. A group's children are one
// group, and each check joins the groups that have become equal, so a crowd of
// a million is mostly a few thousand groups. A group lists its members' ranks as
// spans, and splits only when a store falls between their turns and they notice.
//
// The wheel. A group is visited once an instruction, in the cycle in which it
// executes. Until then it waits in that cycle's slot of a timing wheel. A slot has
// three lists, called lanes: one for stores, one for forks and one for the rest.
//
// No order of turns. Only stores and forks act on other processes. A cycle runs
// its stores first, in turn only if they disturb each other, and keeps a log of
// the few that changed memory. The other groups then run in any order, and one
// that reads a changed byte undoes, for itself, the changes whose turn came after
// its own. Forks go last, and rank their children in turn.
//
// Early latches. A group latches its next opcode as soon as it has executed, a
// cycle early, and crosses a run of bytes that are no opcodes in one slide. The
// rare store that proves either guess wrong finds those groups and corrects them.
//
// Decoded instructions are kept by address until a store changes their bytes.
//
// Work counts what all this costs, in whole numbers that no processor changes.
//
// Tried and dropped: joining groups between checks, a lane for lives alone and
// slides of 256 bytes (no gain), a profile-guided build (3%), and leaping over
// periods with no write or fork (they hold about a tenth of a search's work, or less).
package tuned

import (
	"context"
	"math"

	"github.com/evolve/evolve/sim/vm42/internal/referee"
	"github.com/evolve/evolve/sim/vm42/isa"
)

// state is all that a process's future depends on, apart from its rank.
type state struct {
	pc    uint16
	op    isa.Opcode // latched, or sliding
	carry bool
	// lived stands for the cycle of the last live. A check asks only whether
	// that came after the check before.
	lived     bool
	seat      uint8
	due       int32 // the cycle in which op executes; only a check fills it in
	registers [isa.Registers]int32
	held      decoded // under the short rules, the instruction as latched
}

// A group is processes that are in one state.
type group struct {
	next index // in its lane of the wheel
	// While its lane runs, a store keeps here what it will do.
	effect storeEffect
	target int16
	value  int32
	members
	state
}

// An index finds a group or a span. Entry 0 stands for none.
type index uint32

// A Machine holds the memory for any number of battles, one after another.
type Machine struct {
	referee.Referee
	memory
	wheel
	slides
	ranks
	order

	groups  []group
	cycle   int
	pauseAt int64 // the work after which the budget and the context are next asked

	planned   []plannedWrite
	parted    []group // have yet to execute the lane that is running
	byHash    []index
	spansKept int // when they were last ranked afresh
}

// Load sets up a battle. Its limits must keep the processes under 1<<29.
func (m *Machine) Load(seats []referee.Seat, limits referee.Limits) {
	m.Referee = referee.New(seats, limits)
	m.Work = loadWork
	m.load(seats)
	m.wheel.reset(limits.Short)
	m.slides.reset()
	m.ranks.reset()
	m.groups = append(m.groups[:0], group{})
	m.cycle, m.spansKept, m.pauseAt = 0, 0, 0
	for seat, player := range seats {
		first := state{pc: uint16(player.Origin), seat: uint8(seat)}
		first.registers[0] = -player.Number
		i := m.addGroup(&first, members{})
		m.addNewest(&m.groups[i].members, 1)
		m.latch(i, 1)
	}
}

// addGroup may move the groups.
func (m *Machine) addGroup(s *state, of members) index {
	m.groups = append(withRoom(m.groups), group{members: of, state: *s})
	return index(len(m.groups) - 1)
}

// Run plays until the battle ends or the cycle until is over.
func (m *Machine) Run(ctx context.Context, until int) error {
	return m.RunWithin(ctx, until, math.MaxInt)
}

// RunWithin is like Run, but also stops soon after the battle takes more than
// so many bytes. Where it stops changes nothing in the battle, nor its work.
func (m *Machine) RunWithin(ctx context.Context, until, bytes int) error {
	for m.Ending == referee.Running && m.cycle < until && m.size() <= bytes {
		if err := ctx.Err(); err != nil {
			return err
		}
		m.playCycles(until, bytes)
	}
	return nil
}

func (m *Machine) playCycles(until, bytes int) {
	if m.Work > m.pauseAt {
		m.pauseAt = m.Work + workPerPause
	}
	if m.MaxWork > 0 {
		m.pauseAt = min(m.pauseAt, m.MaxWork)
	}
	deadline := min(until, m.Deadline())
	for cycle := m.cycle + 1; ; cycle++ {
		slot := m.slot(cycle)
		if slot[otherLane]|slot[storeLane]|slot[forkLane] == 0 && !m.slidesEnd(cycle) && cycle < deadline {
			continue
		}
		m.Work += cycleWork + int64(cycle-m.cycle)
		m.cycle = cycle
		if slot[storeLane] != 0 {
			m.runStores(take(&slot[storeLane]))
		}
		if m.slidesEnd(cycle) {
			m.endSlides()
		}
		for lane := take(&slot[otherLane]); lane != 0; lane = m.addParted(0) {
			m.runOthers(lane)
		}
		forks := take(&slot[forkLane])
		if forks != 0 {
			m.runForks(forks)
		}
		m.changes = m.changes[:0]
		if forks != 0 || cycle == deadline || m.Work > m.pauseAt {
			m.CloseCycle(cycle, m.cull)
			if m.Ending == referee.Running && m.overBudget() {
				m.Ending = referee.OverBudget
			}
			if m.Ending != referee.Running || cycle == until || m.Work > m.pauseAt || m.size() > bytes {
				return
			}
			deadline = min(until, m.Deadline())
		}
	}
}

// addParted puts the groups that reading has parted at the head of a lane.
func (m *Machine) addParted(lane index) index {
	for k := range m.parted {
		i := m.addGroup(&m.parted[k].state, m.parted[k].members)
		m.groups[i].next, lane = lane, i
	}
	m.parted = m.parted[:0]
	return lane
}
