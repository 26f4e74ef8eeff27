// Package tuned plays battles on the 42 machine without giving every process a
// turn in every cycle. Its results are exactly the plain machine's.
//
// Groups. Processes that are neighbours in the order of turns and equal in
// every other way are one group with a count. The children that equal
// processes fork in one cycle are such neighbours, so a fork tree of thousands
// is a few dozen groups. A group splits only when its first member's store
// changes what the second would do, and each check joins equal neighbours again.
//
// The wheel. A group is visited once an instruction, in the cycle in which it
// executes. Until then it waits in that cycle's slot of a timing wheel.
//
// No order of turns. Only stores and forks act on other processes, so only they
// are sorted. A cycle runs its stores first, and keeps a log of the few that
// changed memory. The other groups then run in any order, and one that reads a
// changed byte undoes, for itself, the changes whose turn came after its own.
//
// Early latches. A group latches its next opcode as soon as it has executed, a
// cycle early, and crosses a run of bytes that are no opcodes in one slide. The
// rare store that proves either guess wrong finds those groups and corrects them.
//
// Decoded instructions are kept by address until a store changes their bytes.
package tuned

import (
	"cmp"
	"context"
	"slices"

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

// A group is the processes with the ranks from rank to rank+count-1.
type group struct {
	next        index // in its lane of the wheel
	rank, count uint32
	state
}

// An index finds a group in Machine.groups, whose entry 0 stands for none.
type index uint32

// A Machine holds the memory for any number of battles, one after another.
type Machine struct {
	referee.Referee
	memory
	wheel
	slides
	order

	groups   []group
	nextRank uint32
	cycle    int
}

// Load sets up a battle. Its limits must keep the processes under 1<<30.
func (m *Machine) Load(seats []referee.Seat, limits referee.Limits) {
	m.Referee = referee.New(seats, limits)
	m.load(seats)
	m.wheel.reset(limits.Short)
	m.slides.reset()
	m.groups = append(m.groups[:0], group{})
	m.nextRank, m.split, m.cycle = 0, false, 0
	for seat, player := range seats {
		first := state{pc: uint16(player.Origin), seat: uint8(seat)}
		first.registers[0] = -player.Number
		m.latch(m.addGroup(&first, 1), 1)
	}
}

func (m *Machine) addGroup(s *state, count uint32) index {
	if len(m.groups) == cap(m.groups) {
		// A runaway would spend most of its time in append's many small copies.
		m.groups = append(make([]group, 0, 2*len(m.groups)), m.groups...)
	}
	m.groups = append(m.groups, group{rank: m.nextRank, count: count, state: *s})
	m.nextRank += count
	return index(len(m.groups) - 1)
}

// Run plays until the battle ends or the cycle until is over.
func (m *Machine) Run(ctx context.Context, until int) error {
	// Asking the context about once in this many group-cycles costs nothing.
	const patience = 1 << 20
	for m.Ending == referee.Running && m.cycle < until {
		if err := ctx.Err(); err != nil {
			return err
		}
		m.playCycles(min(until, m.cycle+1+patience/len(m.groups)))
	}
	return nil
}

func (m *Machine) playCycles(until int) {
	deadline := min(until, m.Deadline())
	for cycle := m.cycle + 1; ; cycle++ {
		slot := m.slot(cycle)
		if slot[otherLane]|slot[storeLane]|slot[forkLane] == 0 && !m.slidesEnd(cycle) && cycle < deadline {
			continue
		}
		m.cycle = cycle
		if slot[storeLane] != 0 {
			m.runStores(take(&slot[storeLane]))
		}
		if m.slidesEnd(cycle) {
			m.endSlides()
		}
		if slot[otherLane] != 0 {
			m.runOthers(take(&slot[otherLane]))
		}
		forks := take(&slot[forkLane])
		if forks != 0 {
			m.runForks(forks)
		}
		m.changes = m.changes[:0]
		if forks != 0 || cycle == deadline {
			m.Settle(cycle, m.cull)
			if m.Ending != referee.Running || cycle == until {
				return
			}
			deadline = min(until, m.Deadline())
		}
	}
}

// cull is a check: it removes the groups that have not lived, joins equal
// neighbours, and ranks and schedules the survivors afresh.
func (m *Machine) cull() {
	m.unschedule()
	if m.split {
		slices.SortFunc(m.groups[1:], func(a, b group) int { return cmp.Compare(a.rank, b.rank) })
	}
	m.nextRank, m.split = 0, false
	all := m.groups
	m.groups = all[:1]
	for i := 1; i < len(all); i++ {
		g := &all[i]
		if !g.lived || m.CycleToDie <= 0 {
			m.Died(g.seat, g.count)
			continue
		}
		g.lived = false
		if kept, isNew := m.addOrJoin(&g.state, g.count, 1); isNew {
			m.reschedule(kept)
		}
	}
}

// unschedule takes every group off its list, and notes when it was due.
func (m *Machine) unschedule() {
	note := func(list *index, due int) {
		for i := take(list); i != 0; i = m.groups[i].next {
			m.groups[i].due = int32(due)
		}
	}
	for due := m.cycle + 1; due < m.cycle+wheelSize; due++ {
		for lane := range forkLane + 1 {
			note(m.list(due, lane), due)
		}
		for block := range m.takeBlocks(due) {
			note(m.sliders(due, block), due)
		}
	}
}

func (m *Machine) reschedule(i index) {
	if g := &m.groups[i]; g.op == sliding {
		m.scheduleSlide(i, g, int(g.due))
	} else {
		m.schedule(i, g, int(g.due), laneOf(g.op))
	}
}

// addOrJoin adds processes as the newest. They join the newest group if it is
// their equal, and no older than the group oldest.
func (m *Machine) addOrJoin(s *state, count uint32, oldest index) (i index, isNew bool) {
	if newest := index(len(m.groups) - 1); newest >= oldest && m.groups[newest].state == *s {
		m.groups[newest].count += count
		m.nextRank += count
		return newest, false
	}
	return m.addGroup(s, count), true
}
