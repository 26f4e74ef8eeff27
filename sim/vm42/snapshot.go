package vm42

import (
	"reflect"
	"slices"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42/isa"
)

// A savedProcess is a process without its registers. In a crowd most have those
// of their seat's process before, so a snapshot keeps each run of them once.
type savedProcess struct {
	id, lastLive, nextTurn int32
	registers              int32 // an index
	pc, lastOwn            int16
	busy, carry            bool
	seat                   uint8
	op                     isa.Opcode
}

// savedRegisters has the arguments too, which only the short rules keep while waiting.
type savedRegisters struct {
	registers [isa.Registers]int32
	latched   isa.Instruction
}

var _ sim.Saver = (*replay)(nil)

func (r *replay) Save() sim.Snapshot {
	m, empty := r.machine, r.withoutProcesses()
	processes := make([]savedProcess, len(m.processes))
	registers := make([]savedRegisters, 1)
	var latest [isa.MaxPlayers]int32 // for each seat, an index
	for i, p := range m.processes {
		own := savedRegisters{registers: p.registers}
		if m.Short {
			own.latched = p.latched
		}
		if own != registers[latest[p.seat]] {
			latest[p.seat], registers = int32(len(registers)), append(registers, own)
		}
		processes[i] = savedProcess{
			id: p.id, lastLive: p.lastLive, nextTurn: m.nextTurns[i], registers: latest[p.seat],
			pc: int16(p.pc), lastOwn: p.lastOwn, busy: p.busy, carry: p.carry, seat: p.seat, op: p.latched.Op,
		}
	}
	processBytes := len(processes)*sizeOf[savedProcess]() + cap(registers)*sizeOf[savedRegisters]()
	return sim.Snapshot{
		Bytes:   sizeOf[plain]() + sizeOf[recorder]() + processBytes,
		Restore: func() sim.Replay { return empty.restore(processes, registers) },
	}
}

func sizeOf[T any]() int { return int(reflect.TypeFor[T]().Size()) }

func (r *replay) withoutProcesses() *replay {
	copied, machine, recorder := *r, *r.machine, *r.machine.recorder
	recorder.see, recorder.seeRemoval, recorder.wrote = nil, nil, nil
	machine.processes, machine.nextTurns, machine.recorder = nil, nil, &recorder
	copied.machine = &machine
	return &copied
}

func (r *replay) restore(saved []savedProcess, registers []savedRegisters) *replay {
	copied := r.withoutProcesses()
	m, processes := copied.machine, make([]process, len(saved))
	m.processes, m.nextTurns = slices.Grow(m.processes, len(saved)), slices.Grow(m.nextTurns, len(saved))
	for i, s := range saved {
		p, own := &processes[i], &registers[s.registers]
		*p = process{
			id: s.id, pc: int32(s.pc), lastLive: s.lastLive, busy: s.busy, seat: s.seat, carry: s.carry,
			lastOwn: s.lastOwn, latched: own.latched, registers: own.registers,
		}
		p.latched.Op = s.op
		m.processes, m.nextTurns = append(m.processes, p), append(m.nextTurns, s.nextTurn)
	}
	return copied
}
