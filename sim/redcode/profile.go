package redcode

import (
	"math"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode/internal/kernel"
)

// A profiler watches the opening of a warrior that has the core to itself.
type profiler struct {
	rules  Rules
	pspace *pspace
	player player
	cycles int   // how many it watches
	uses   []use // for each cell
}

// A use is what a warrior does with a cell.
type use = kernel.Use

const (
	touched   = kernel.Touched
	ran       = kernel.Ran
	reachable = ran << 1 // a process could get there
)

func newProfiler(rules Rules) *profiler {
	memory := newPSpace(rules, 1)
	return &profiler{
		rules: rules, pspace: memory, player: newPlayer(rules, memory),
		cycles: min(rules.Cycles, kernel.OpeningCycles(rules.CoreSize)), uses: make([]use, rules.CoreSize),
	}
}

func (p *profiler) profile(warrior *Warrior) sim.Profile {
	p.pspace.reset(warrior)
	clear(p.uses)
	seen := p.player.watch(warrior, p.cycles, p.uses)
	live, hash := p.liveCode(warrior)
	// A warrior that dies alone can still win by killing first, but not in the
	// time that it takes to bomb a quarter of the core. With P-space, a later
	// round may go quite another way.
	doomed := seen.Processes == 0 && seen.Cycles <= p.rules.CoreSize/4 && !warrior.readsPSpace
	return sim.Profile{
		Doomed: doomed,
		Behaviour: [3]float64{
			logShare(seen.Peak, min(p.rules.Processes, p.cycles)),
			math.Sqrt(min(1, float64(seen.Reach)/float64(min(p.rules.CoreSize, p.cycles)))),
			logShare(live, p.rules.Length),
		},
		Live: hash,
	}
}

func (m *machine) watch(warrior *Warrior, cycles int, uses []use) (seen opening) {
	m.empty()
	m.load(0, warrior, 0)
	processes := &m.queues[0]
	for ; seen.Cycles < cycles && processes.count > 0; seen.Cycles++ {
		seen.Peak = max(seen.Peak, processes.count)
		uses[*processes.at(0)] |= ran
		m.playTurn(0)
		for _, address := range [...]int{m.a.via, m.a.address, m.b.via, m.b.address, m.b.target} {
			seen.Reach += int(^uses[address] & touched)
			uses[address] |= touched
		}
	}
	seen.Processes = processes.count
	return seen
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
	address = (line + int(number)) % len(p.uses)
	p.uses[address] |= touched
	if mode == Direct || address >= len(warrior.instructions) {
		return address
	}
	pointer := int(warrior.instructions[address].B)
	if mode >= IndirectA {
		pointer = int(warrior.instructions[address].A)
	}
	if mode == PredecrementA || mode == PredecrementB {
		pointer += len(p.uses) - 1
	}
	address = (address + pointer) % len(p.uses)
	p.uses[address] |= touched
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
