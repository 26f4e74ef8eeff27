package redcode

import (
	"math"

	"github.com/evolve/evolve/sim"
)

// A profiler watches the opening of a warrior that has the core to itself.
type profiler struct {
	machine *machine
	// opening is how many cycles it watches: enough to boot and show a
	// strategy, but no dearer than a battle in the kernel.
	opening int
	uses    []use // for each cell
}

// A use is what a warrior does with a cell.
type use uint8

const (
	touched   use = 1 << iota // an operand led to it or through it
	ran                       // a process was there
	reachable                 // a process could get there
)

func newProfiler(rules Rules) *profiler {
	return &profiler{
		machine: newMachine(rules, newPSpace(rules, 1)),
		opening: min(rules.Cycles, 48+rules.CoreSize/8),
		uses:    make([]use, rules.CoreSize),
	}
}

func (p *profiler) profile(warrior *Warrior) sim.Profile {
	m := p.machine
	cycles, peak, reach := p.watch(warrior)
	live, hash := p.liveCode(warrior)
	// A warrior that dies alone can still win by killing first, but not in the
	// time that it takes to bomb a quarter of the core. With P-space, a later
	// round may go quite another way.
	doomed := m.queues[0].count == 0 && cycles <= m.rules.CoreSize/4 && !warrior.readsPSpace
	return sim.Profile{
		Doomed: doomed,
		Behaviour: [3]float64{
			logShare(peak, min(m.rules.Processes, p.opening)),
			math.Sqrt(min(1, float64(reach)/float64(min(m.rules.CoreSize, p.opening)))),
			logShare(live, m.rules.Length),
		},
		Live: hash,
	}
}

// watch plays the opening, and counts the cycles that the warrior lasts, the
// most processes that it has, and the cells that it touches.
func (p *profiler) watch(warrior *Warrior) (cycles, peak, reach int) {
	m := p.machine
	m.empty()
	m.pspace.reset(warrior)
	m.load(0, warrior, 0)
	clear(p.uses)
	for processes := &m.queues[0]; cycles < p.opening && processes.count > 0; cycles++ {
		peak = max(peak, processes.count)
		p.uses[*processes.at(0)] |= ran
		m.playTurn(0)
		reach += p.touch(m.a.via) + p.touch(m.a.address) + p.touch(m.b.via) + p.touch(m.b.address) + p.touch(m.b.target)
	}
	return cycles, peak, reach
}

// touch marks a cell, and gives 1 if that is the first time.
func (p *profiler) touch(address int) int {
	fresh := ^p.uses[address] & touched
	p.uses[address] |= touched
	return int(fresh)
}

// liveCode counts and hashes the lines that the opening used, and those that
// they lead to: a later phase, or an attack that waits for an opponent.
func (p *profiler) liveCode(warrior *Warrior) (lines int, hash uint64) {
	for line := range warrior.instructions {
		if p.uses[line]&ran != 0 {
			p.follow(warrior, line)
		}
	}
	hash = mix(uint64(warrior.pin), uint64(warrior.start))
	for line, in := range warrior.instructions {
		if p.uses[line] != 0 {
			lines++
			hash = mix(hash, uint64(line)<<48|uint64(in.word())<<32|uint64(in.A)<<16|uint64(in.B))
		}
	}
	return lines, hash
}

// follow marks what a process at that line could run or read, as the code is written.
func (p *profiler) follow(warrior *Warrior, line int) {
	if line >= len(warrior.instructions) || p.uses[line]&reachable != 0 {
		return
	}
	p.uses[line] |= reachable
	in := warrior.instructions[line]
	target := p.followOperand(warrior, line, in.AMode, in.A)
	p.followOperand(warrior, line, in.BMode, in.B)
	switch in.Op {
	case JMP, JMZ, JMN, DJN, SPL:
		p.follow(warrior, target)
	case CMP, SEQ, SNE, SLT:
		p.follow(warrior, line+2)
	}
	if in.Op != DAT && in.Op != JMP {
		p.follow(warrior, line+1)
	}
}

func (p *profiler) followOperand(warrior *Warrior, line int, mode Mode, number uint16) (address int) {
	if mode == Immediate {
		return line
	}
	address = p.machine.wrap(line + int(number))
	p.touch(address)
	if mode == Direct || address >= len(warrior.instructions) {
		return address
	}
	pointer := int(warrior.instructions[address].B)
	if mode >= IndirectA {
		pointer = int(warrior.instructions[address].A)
	}
	if mode == PredecrementA || mode == PredecrementB {
		pointer = p.machine.wrap(pointer + len(p.uses) - 1)
	}
	address = p.machine.wrap(address + pointer)
	p.touch(address)
	return address
}

// logShare places a count between 1 and most, on a scale from 0 to 1.
func logShare(count, most int) float64 {
	if count <= 1 || most <= 1 {
		return 0
	}
	return min(1, math.Log(float64(count))/math.Log(float64(most)))
}

// mix adds a number to a hash that is the same on every machine.
func mix(hash, number uint64) uint64 {
	const odd = 0x9E3779B97F4A7C15
	hash = (hash*odd + number + 1) * odd
	return hash ^ hash>>32
}
