package redcodec

import (
	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/genome/internal/lines"
	"github.com/evolve/evolve/sim/redcode"
)

func (w *writer) multiply() {
	w.code(redcode.SPL, redcode.ModB, direct(1), w.sideAttack())
	for range draw.OneOf(w.r, 1, 2, 2, 2, 3, 3) {
		if w.chance(0.6) {
			w.code(redcode.SPL, redcode.ModB, direct(1), w.sideAttack())
		} else {
			// The first process turns this into the SPL above it, for all the others.
			w.code(redcode.MOV, redcode.ModI, direct(-1), direct(0))
		}
	}
	w.top, w.inStep = w.here(), true
}

func (w *writer) spring() {
	a := immediate(w.constant())
	b := draw.OneOf(w.r, immediate(w.constant()), w.sideAttack())
	line := w.code(redcode.SPL, redcode.ModB, a, b)
	if w.chance(0.2) {
		w.bombs = append(w.bombs, line)
	}
	w.top, w.inStep = w.here(), false
}

func (w *writer) fork() {
	w.forks = append(w.forks, w.code(redcode.SPL, redcode.ModB, direct(0), w.sideAttack()))
	w.top = w.here()
}

// leap keeps its distance in one field. The other is 0, a pointer to the warrior.
func (w *writer) leap() {
	aim := w.pointerSide()
	w.targets = append(w.targets, lines.Field{Line: w.here(), Side: aim})
	w.sources = append(w.sources, lines.Field{Line: w.here(), Side: 1 - aim})
	w.jumpFar(redcode.SPL, aim)
}

func (w *writer) jumpFar(op redcode.Opcode, aim lines.Side) {
	distance := w.Far(w.r)
	if w.chance(0.1) {
		distance = w.stride
	}
	if aim == lines.A {
		w.code(op, redcode.ModB, direct(distance), direct(0))
	} else {
		w.code(op, redcode.ModB, through(lines.B, still, 0), through(w.pointerSide(), w.moving(), distance))
	}
}

// copying walks both pointers the same way, and uses its target up.
func (w *writer) copying() {
	direction := draw.OneOf(w.r, w.forward(), w.forward(), w.forward(), w.moving())
	w.code(redcode.MOV, redcode.ModI, w.follow(lines.A, w.source(), direction), w.follow(lines.B, w.target(), direction))
	w.targets = w.targets[:len(w.targets)-1]
}

func (w *writer) retrace() {
	aim := w.pointerSide()
	w.code(redcode.MOV, redcode.ModI, w.follow(lines.A, w.source(), down), through(aim, down, 1))
	w.jumpFar(draw.OneOf(w.r, redcode.JMP, redcode.JMP, redcode.SPL, redcode.DJN), aim)
}

func (w *writer) throw() {
	var payload lines.Operand
	switch (draw.Weights{6, 2, 1}).Pick(w.r) {
	case 0:
		w.Link(w.here(), lines.A, w.bomb())
	case 1:
		payload = immediate(draw.OneOf(w.r, 1, w.Far(w.r)))
	default:
		payload = w.sideAttack()
	}
	w.code(redcode.MOV, redcode.ModI, payload, w.aim())
}

// sweep throws whichever bomb a cell beyond its pointer points at. After a lap
// the bomb lands on both cells, so its fields name the next bomb, and the first
// cell past the warrior.
func (w *writer) sweep() {
	pointer := w.target()
	if len(w.sweeps) == 0 {
		chooser := lines.Field{Line: w.Add(lines.Head, lines.Line{}), Side: 1 - pointer.Side}
		w.sweeps = append(w.sweeps, chooser)
		for _, op := range []redcode.Opcode{redcode.SPL, redcode.DAT}[w.r.IntN(2):] {
			bomb := w.Add(lines.Tail, newLine(op, redcode.ModF, immediate(0), immediate(0)))
			w.Measure(chooser, w.sweeps[0].Line, bomb)
			chooser.Line = bomb
			w.Measure(chooser, w.sweeps[0].Line, bomb)
			w.Measure(lines.Field{Line: bomb, Side: pointer.Side}, pointer.Line, bomb.Plus(draw.Between(w.r, 2, 5)))
		}
	}
	w.code(redcode.MOV, redcode.ModI, w.follow(lines.A, w.sweeps[0], still), w.follow(lines.B, pointer, w.forward()))
}

func (w *writer) imp() {
	// An immediate source is the line itself, and no change to its field harms it.
	itself := immediate(w.Far(w.r))
	if w.icws88 {
		itself = direct(0)
	}
	w.code(redcode.MOV, redcode.ModI, itself, direct(draw.OneOf(w.r, 1, w.stride, w.Strides.Ring(w.r))))
}

func (w *writer) loose() { w.code(redcode.MOV, redcode.ModI, unwritten(), unwritten()) }

func (w *writer) step() {
	pointer := w.target()
	w.Link(w.here(), lines.B, pointer.Line)
	if w.stepsBoth = w.chance(0.6); !w.stepsBoth {
		w.code(redcode.ADD, [2]redcode.Modifier{redcode.ModA, redcode.ModAB}[pointer.Side], immediate(w.stride), direct(0))
		return
	}
	w.Link(w.here(), lines.A, w.data(lines.Tail, immediate(w.stride), immediate(w.stride)))
	w.code(redcode.ADD, redcode.ModF, direct(0), direct(0))
}

// look compares two cells where both pointers move.
func (w *writer) look() {
	pointer := w.target()
	if w.icws88 || !w.stepsBoth {
		w.jumpBack(redcode.JMZ, w.follow(lines.B, pointer, still))
		return
	}
	other := lines.Field{Line: pointer.Line, Side: 1 - pointer.Side}
	w.code(redcode.SNE, redcode.ModI, w.follow(lines.A, other, still), w.follow(lines.B, pointer, still))
	w.closing()
}

// closing mostly lays a trail of decrements as it goes.
func (w *writer) closing() {
	trail := w.sideAttack()
	if len(w.targets) > 0 && w.chance(0.2) {
		trail = w.follow(lines.B, w.target(), w.forward())
	}
	w.jumpBack(draw.OneOf(w.r, redcode.DJN, redcode.DJN, redcode.JMP), trail)
}

func (w *writer) jumpBack(op redcode.Opcode, b lines.Operand) {
	w.Link(w.code(op, redcode.ModF, direct(0), b), lines.A, w.top)
	w.top = w.here()
}
