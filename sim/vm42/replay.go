package vm42

import (
	"encoding/hex"
	"fmt"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42/internal/referee"
	"github.com/evolve/evolve/sim/vm42/isa"
)

type replay struct {
	machine *plain
	order
}

// side turns a seat into the index of its warrior, as they were given.
func (r *replay) side(seat int) int { return r.order[seat] }

func (r *replay) Step() bool {
	if r.machine.Ending == referee.Running {
		r.machine.playCycle()
	}
	return r.machine.Ending == referee.Running
}

func (r *replay) Result() sim.Result { return resultFor(r.seatOfFirst(), &r.machine.Referee) }

func (r *replay) Frame() sim.Frame {
	m := r.machine
	frame := sim.Frame{
		Tick:   m.cycle,
		Owners: make([]uint8, isa.MemorySize),
		Glyphs: make([]string, isa.MemorySize),
		Sides:  make([]sim.Side, len(m.Seats)),
		Status: r.status(),
	}
	digits := hex.EncodeToString(m.memory[:])
	for address, owner := range m.owners {
		frame.Glyphs[address] = digits[2*address : 2*address+2]
		if owner != 0 {
			frame.Owners[address] = uint8(1 + r.side(int(owner-1)))
		}
	}
	var occupied [isa.MaxPlayers][isa.MemorySize]bool
	for _, p := range m.processes {
		occupied[p.seat][p.pc] = true
	}
	for seat := range m.Seats {
		side := sim.Side{Player: int(m.Seats[seat].Number), Processes: int(m.Processes[seat]), Status: "no lives"}
		if m.Lives[seat] > 0 {
			side.Status = fmt.Sprintf("lives %d, last in cycle %d", m.Lives[seat], m.LastLive(seat))
		}
		for address, here := range &occupied[seat] {
			if here {
				side.Cells = append(side.Cells, address)
			}
		}
		frame.Sides[r.side(seat)] = side
	}
	return frame
}

func (r *replay) status() string {
	m := r.machine
	status := fmt.Sprintf("cycle to die %d", m.CycleToDie)
	switch m.Ending {
	case referee.Finished:
		return fmt.Sprintf("%s, player %d has won", status, m.Seats[m.Winner()].Number)
	case referee.OverBudget:
		return status + ", cut by the work budget"
	case referee.Crowded:
		return status + ", cut by the limit on processes"
	}
	return status
}

func (r *replay) Inspect(cell int) string {
	m, address := r.machine, wrap(int32(cell))
	line := fmt.Sprintf("0x%04x: %02x", address, m.memory[address])
	if op := isa.Opcode(m.memory[address]); op.Known() {
		in := m.decode(op, address)
		line += "  " + spell(&in)
	}
	here := 0
	for _, p := range m.processes {
		if p.pc == address {
			here++
		}
	}
	if here > 0 {
		line += fmt.Sprintf("; processes here: %d", here)
	}
	return line
}
