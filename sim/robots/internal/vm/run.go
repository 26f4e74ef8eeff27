package vm

import (
	"github.com/evolve/evolve/sim/robots/internal/world"
)

// Turn runs the script of the world's actor. It returns the instructions that took.
func (m *Machine) Turn() int {
	if len(m.texts) > m.collectAt {
		m.collect()
	}
	mind := &m.minds[m.world.Actor.Side][m.world.Actor.Number]
	m.calls, m.stack = m.calls[:0], m.stack[:0]
	return m.run(mind.program, mind.registers)
}

// run is one switch because a call for each instruction would cost more than
// most of them do.
func (m *Machine) run(program *Program, r *registers) (executed int) {
	w, code := m.world, program.code
	steps := w.Rules.Steps
	for pc := 0; ; {
		in := &code[pc]
		pc++
		executed++
		var result float64
		switch in.op {
		case opMove:
			r[in.a] = r[in.b]
			continue

		case opMultiply:
			result = float64(r[in.b].number()*r[in.c].number()) + 0 // adding 0 turns -0 into 0
		case opDivide:
			result = r[in.b].number()/r[in.c].number() + 0
		case opSubtract:
			result = r[in.b].number() - r[in.c].number()
		case opAdd:
			result = r[in.b].number() + r[in.c].number()
			if result != result { // NaN, so one side is a string
				joined, ok := m.join(r[in.b], r[in.c])
				steps--
				if steps < 0 || !ok {
					return executed
				}
				r[in.a] = joined
				continue
			}

		case opJump:
			pc = int(in.a)
			continue
		case opJumpIfTrue:
			if r[in.b].holds() {
				pc = int(in.a)
			}
			continue
		case opJumpIfFalse:
			if !r[in.b].holds() {
				pc = int(in.a)
			}
			continue
		case opJumpIfEqual:
			if r[in.b] == r[in.c] {
				pc = int(in.a)
			}
			continue
		case opJumpIfNotEqual:
			if r[in.b] != r[in.c] {
				pc = int(in.a)
			}
			continue
		case opJumpIfLess:
			// A string is neither less nor more.
			if x, y := r[in.b].number(), r[in.c].number(); x < y {
				pc = int(in.a)
			} else if !(x >= y) {
				return executed
			}
			continue
		case opJumpIfAtMost:
			if x, y := r[in.b].number(), r[in.c].number(); x <= y {
				pc = int(in.a)
			} else if !(x > y) {
				return executed
			}
			continue

		case opCount:
			if r[in.b].isString() {
				return executed
			}
			r[in.a] = value(max(0, world.Whole(r[in.b].number())))
			continue
		case opCountDown:
			if r[in.b] != 0 {
				steps--
				if steps < 0 {
					return executed
				}
				r[in.b]--
				pc = int(in.a)
			}
			continue
		case opStep:
			steps--
			if steps < 0 || int(in.b) > w.Rules.CallDepth {
				return executed
			}
			continue
		case opWatch:
			r[in.a] = ^zero
			continue
		case opStepWatch:
			steps--
			if steps < 0 || r[in.a] == value(w.ActionCount) {
				return executed
			}
			r[in.a] = value(w.ActionCount)
			continue
		case opCall:
			steps--
			if steps < 0 || len(m.calls) == w.Rules.CallDepth {
				return executed
			}
			f := &program.functions[in.c]
			m.calls, m.stack = append(m.calls, call{pc, f}), append(m.stack, r[f.first:f.end]...)
			copy(r[f.first:f.first+f.parameters], r[in.b:])
			pc = f.start
			continue
		case opReturn:
			if len(m.calls) == 0 {
				return executed
			}
			pc = m.leave(code, r, r[in.b])
			continue

		case opPosX:
			result = float64(w.Actor.X)
		case opPosY:
			result = float64(w.Actor.Y)
		case opScanAt:
			r[in.a] = wordValue(w.Scan(int(int16(in.b)), int(int16(in.c))))
			continue
		case opIsEmptyAt:
			r[in.a] = truth(w.Scan(int(int16(in.b)), int(int16(in.c))) == world.Empty)
			continue
		case opReadTileAt:
			r[in.a] = wordValue(w.ReadTile(in.builtin, int(int16(in.b)), int(int16(in.c))))
			continue
		case opIsEmpty, opReadTile, opThrow:
			if r[in.b].isString() || r[in.c].isString() {
				return executed
			}
			switch x, y := world.Whole(r[in.b].number()), world.Whole(r[in.c].number()); in.op {
			case opIsEmpty:
				r[in.a] = truth(w.Scan(x, y) == world.Empty)
			case opReadTile:
				r[in.a] = wordValue(w.ReadTile(in.builtin, x, y))
			default:
				if !m.act(in, r, x, y) {
					return executed
				}
			}
			continue
		case opReadEntity:
			if !r[in.b].isString() {
				return executed
			}
			result = float64(w.ReadEntity(in.builtin, r[in.b].word()))
		case opTeam:
			if !r[in.b].isString() {
				return executed
			}
			r[in.a] = wordValue(w.TeamOf(r[in.b].word()))
			continue

		case opAct:
			if !m.act(in, r, w.Rules.DefaultArgument(in.builtin), 0) {
				return executed
			}
			continue
		case opTurn:
			if quarters, ok := quarterTurns(r[in.b]); !ok || !m.act(in, r, quarters, 0) {
				return executed
			}
			continue
		}
		if result-result != 0 { // infinite or NaN
			return executed
		}
		r[in.a] = numberValue(result)
	}
}

// leave returns from a function, and gives the address at which to go on.
func (m *Machine) leave(code []instruction, r *registers, result value) int {
	last := m.calls[len(m.calls)-1]
	own := r[last.function.first:last.function.end]
	below := len(m.stack) - len(own)
	copy(own, m.stack[below:])
	m.calls, m.stack = m.calls[:len(m.calls)-1], m.stack[:below]
	r[code[last.from-1].a] = result
	return last.from
}

// act reports whether the turn goes on.
func (m *Machine) act(in *instruction, r *registers, x, y int) bool {
	done := m.world.Act(in.builtin, x, y)
	if m.world.Halted {
		return false
	}
	r[in.a] = truth(done)
	return true
}

func quarterTurns(v value) (int, bool) {
	switch v {
	case wordValue(world.Left):
		return -1, true
	case wordValue(world.Right):
		return 1, true
	}
	return world.Whole(v.number()), !v.isString()
}
