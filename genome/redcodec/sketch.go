package redcodec

import (
	"math/rand/v2"

	"github.com/evolve/evolve/genome/internal/breed"
	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/genome/internal/lines"
	"github.com/evolve/evolve/sim/redcode"
)

// A role is the job of a line, or of two that only make sense together.
type role int

const (
	edge     role = iota // where a sketch begins and ends
	multiply             // makes a few processes that run in step
	spring               // makes a steady stream of them
	fork                 // starts a later part beside this one
	leap                 // sends a process far away
	copying              // moves cells from one walking pointer to another
	throw                // moves a bomb to a target
	loose                // a MOV whose operands come from the priors
	step                 // adds a stride to a pointer
	look                 // loops until a target is not empty
	closing              // jumps back
	roles
)

// follows gives the odds of each role after one.
func follows(previous role) draw.Weights {
	return [roles]draw.Weights{
		edge:     {multiply: 4, spring: 4, fork: 1, throw: .3, loose: .7, step: 2},
		multiply: {spring: .5, leap: 8, copying: 1, throw: .5, loose: .5},
		spring:   {spring: .5, throw: 6, loose: 3, step: 1},
		fork:     {multiply: 1, spring: 3, step: 1},
		leap:     {edge: 1, copying: 8, throw: .5},
		copying:  {edge: .5, leap: 4, throw: 4, loose: 1, closing: .5},
		throw:    {edge: 1, copying: 1, throw: 3, loose: .5, step: 2, closing: 3},
		loose:    {edge: .3, throw: 1, loose: 3, step: .5, closing: 3},
		step:     {leap: .5, throw: 2, look: 4, closing: 3},
		look:     {spring: 5, throw: 2},
		closing:  {edge: 6, spring: 1, throw: .5},
	}[previous]
}

// A writer draws one sketch, a role at a time. It knows no strategy, only that
// loops close, that neighbours share pointers, and that fields share a stride.
type writer struct {
	lines.Sketch
	*breed.Priors
	r      *rand.Rand
	icws88 bool

	stride  int
	top     lines.Label   // where the open loop began
	targets []lines.Field // the fields that point far away, the latest last
	sources []source      // those that point at the warrior
	bombs   []lines.Label
	forks   []lines.Label // splits that wait for a later part
}

// A source is a pointer to copy from.
type source struct {
	lines.Field
	walked bool
}

func (d *dialect) Sketch(r *rand.Rand, priors *breed.Priors) lines.Program {
	w := &writer{Priors: priors, r: r, icws88: d.rules.ICWS88, stride: priors.Strides.Spread(r)}
	w.top = w.here()
	write := [roles]func(){
		multiply: w.multiply, spring: w.spring, fork: w.fork, leap: w.leap, copying: w.copying,
		throw: w.throw, loose: w.loose, step: w.step, look: w.look, closing: w.closing,
	}
	for next := edge; ; {
		if next = role(follows(next).Pick(r)); next != edge {
			write[next]()
		} else if !w.beginFork() {
			return w.Program(d.machine)
		}
	}
}

// beginFork begins the part that a split waits for, if one does.
func (w *writer) beginFork() bool {
	if len(w.forks) == 0 {
		return false
	}
	w.Link(w.forks[0], lines.A, w.here())
	w.top, w.targets, w.sources, w.forks = w.here(), nil, nil, w.forks[1:]
	return true
}

func (w *writer) chance(probability float64) bool { return draw.Chance(w.r, probability) }

// here is the line about to be written.
func (w *writer) here() lines.Label { return w.Next(lines.Code) }

func (w *writer) code(op redcode.Opcode, modifier redcode.Modifier, a, b lines.Operand) lines.Label {
	return w.Add(lines.Code, newLine(op, modifier, a, b))
}

func (w *writer) multiply() {
	w.code(redcode.SPL, redcode.ModB, direct(1), w.sting())
	for range draw.Between(w.r, 1, 3) {
		if w.chance(0.6) {
			w.code(redcode.SPL, redcode.ModB, direct(1), w.sting())
		} else {
			// The first process turns this into the SPL above it, for all the others.
			w.code(redcode.MOV, redcode.ModI, direct(-1), direct(0))
		}
	}
	w.top = w.here()
}

func (w *writer) spring() {
	line := w.code(redcode.SPL, redcode.ModB, immediate(w.constant()), draw.OneOf(w.r, immediate(w.constant()), w.sting()))
	if w.chance(0.2) {
		w.bombs = append(w.bombs, line)
	}
	w.top = w.here()
}

func (w *writer) fork() {
	w.forks = append(w.forks, w.code(redcode.SPL, redcode.ModB, direct(0), w.sting()))
	w.top = w.here()
}

// leap keeps its distance in one field. The other is 0, a pointer to the warrior.
func (w *writer) leap() {
	op, aim := draw.OneOf(w.r, redcode.SPL, redcode.SPL, redcode.SPL, redcode.SPL, redcode.JMP), w.pointerSide()
	w.targets = append(w.targets, lines.Field{Line: w.here(), Side: aim})
	w.sources = append(w.sources, source{Field: lines.Field{Line: w.here(), Side: 1 - aim}})
	if aim == lines.A {
		w.code(op, redcode.ModB, direct(w.Far(w.r)), direct(0))
	} else {
		w.code(op, redcode.ModB, through(lines.B, still, 0), w.sting())
	}
}

// copying walks both pointers the same way, and back over what it has walked.
func (w *writer) copying() {
	if len(w.sources) == 0 || w.icws88 {
		holder := w.data(lines.Head, immediate(0), immediate(0))
		w.sources = append(w.sources, source{Field: lines.Field{Line: holder, Side: w.pointerSide()}})
	}
	from := &w.sources[len(w.sources)-1]
	direction := draw.OneOf(w.r, up, up, w.moving())
	if from.walked {
		direction = down
		// The next line's pointer, in case it leaps.
		w.targets = append(w.targets, lines.Field{Line: w.here().Plus(1), Side: w.pointerSide()})
	}
	from.walked = !from.walked
	w.code(redcode.MOV, redcode.ModI, w.follow(lines.A, from.Field, direction), w.follow(lines.B, w.target(), direction))
	w.targets = w.targets[:len(w.targets)-1]
}

func (w *writer) throw() {
	var payload lines.Operand
	switch (draw.Weights{6, 2, 1}).Pick(w.r) {
	case 0:
		w.Link(w.here(), lines.A, w.bomb())
	case 1:
		payload = immediate(draw.OneOf(w.r, 1, w.Far(w.r)))
	default:
		payload = w.sting()
	}
	w.code(redcode.MOV, redcode.ModI, payload, w.aim(draw.OneOf(w.r, still, w.moving(), w.moving())))
}

func (w *writer) loose() { w.code(redcode.MOV, redcode.ModI, unwritten(), unwritten()) }

func (w *writer) step() {
	pointer := w.target()
	w.Link(w.here(), lines.B, pointer.Line)
	if w.chance(0.5) {
		w.code(redcode.ADD, [2]redcode.Modifier{redcode.ModA, redcode.ModAB}[pointer.Side], immediate(w.stride), direct(0))
		return
	}
	w.Link(w.here(), lines.A, w.data(lines.Tail, immediate(w.stride), immediate(w.stride)))
	w.code(redcode.ADD, redcode.ModF, direct(0), direct(0))
}

func (w *writer) look() {
	pointer := w.target()
	if w.icws88 || w.chance(0.6) {
		w.jumpBack(redcode.JMZ, w.follow(lines.B, pointer, still))
		return
	}
	other := lines.Field{Line: pointer.Line, Side: 1 - pointer.Side}
	w.code(redcode.SNE, redcode.ModI, w.follow(lines.A, other, still), w.follow(lines.B, pointer, still))
	w.closing()
}

// closing mostly lays a trail of decrements as it goes.
func (w *writer) closing() {
	trail := w.sting()
	if len(w.targets) > 0 && w.chance(0.2) {
		trail = w.follow(lines.B, w.target(), w.moving())
	}
	w.jumpBack(draw.OneOf(w.r, redcode.DJN, redcode.DJN, redcode.JMP), trail)
}

func (w *writer) jumpBack(op redcode.Opcode, b lines.Operand) {
	w.Link(w.code(op, redcode.ModF, direct(0), b), lines.A, w.top)
	w.top = w.here()
}
