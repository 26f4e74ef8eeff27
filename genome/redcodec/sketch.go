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
	retrace              // copies back over what was walked, and jumps to the copy
	throw                // moves a bomb to a target
	sweep                // moves a bomb to one cell after another
	loose                // a MOV whose operands come from the priors
	imp                  // moves itself one stride on
	step                 // adds a stride to a pointer
	look                 // loops until a target is not empty
	closing              // jumps back
	roles
)

// follows gives the odds of each role after one.
func (w *writer) follows(previous role) draw.Weights {
	if w.inStep {
		// Processes in step run each line many times over, so they need no loop.
		odds := [roles][roles]float64{
			multiply: {spring: .7, leap: 8, throw: .3, loose: .3},
			leap:     {edge: .2, copying: 9, throw: .3},
			copying:  {edge: .2, leap: 4, retrace: .3, throw: 4.5, loose: .5, imp: .4},
			retrace:  {edge: 1},
			throw:    {edge: 2, leap: .3, retrace: 3, throw: 4.5, loose: .3, closing: .7},
			loose:    {edge: 1, leap: 1, retrace: 1, throw: 2, loose: 1, closing: 1},
			imp:      {edge: 1},
			closing:  {edge: 1},
		}[previous]
		return odds[:]
	}
	odds := [roles][roles]float64{
		edge:    {multiply: 4, spring: 4, fork: .7, loose: .7, step: 2},
		spring:  {spring: .5, throw: 5, sweep: 3, loose: 3, step: .5},
		fork:    {multiply: 1, spring: 3, step: 1},
		leap:    {edge: 1, throw: 1, step: 1, closing: 2},
		copying: {leap: 1, throw: 1, closing: 2},
		throw:   {edge: .3, copying: .3, throw: 3, loose: .5, step: 3, closing: 2},
		sweep:   {throw: .5, sweep: 2, closing: 5},
		loose:   {edge: .3, spring: .5, throw: 1, loose: 3, step: .5, closing: 3},
		imp:     {edge: 1},
		step:    {leap: .3, throw: 1.5, look: 4, closing: 3},
		look:    {spring: 6, throw: 1, sweep: 1},
		closing: {edge: 8, spring: .5, sweep: .5, imp: .3},
	}[previous]
	return odds[:]
}

// A writer draws one sketch, a role at a time. It follows no plan: loops close,
// neighbours share pointers and fields share a stride, and the rest is chance.
type writer struct {
	lines.Sketch
	*breed.Priors
	r      *rand.Rand
	icws88 bool

	stride    int
	inStep    bool          // since the last multiply
	stepsBoth bool          // the latest step adds to both fields
	top       lines.Label   // where the open loop began
	targets   []lines.Field // the fields that point far away, the latest last
	sources   []lines.Field // those that point at the warrior
	bombs     []lines.Label
	sweeps    []lines.Field // the pointers to what sweeps throw
	forks     []lines.Label // splits that wait for a later part
}

func (d *dialect) Sketch(r *rand.Rand, priors *breed.Priors) lines.Program {
	w := &writer{Priors: priors, r: r, icws88: d.rules.ICWS88, stride: priors.Strides.Spread(r)}
	switch (draw.Weights{6, 1, 3}).Pick(r) {
	case 1:
		w.stride = priors.Strides.Ring(r)
	case 2:
		w.stride = draw.Between(r, w.Margin(), 3*w.Margin()) // a scan that misses no warrior in its first lap
	}
	w.top = w.here()
	write := [roles]func(){
		multiply: w.multiply, spring: w.spring, fork: w.fork, leap: w.leap, copying: w.copying, retrace: w.retrace,
		throw: w.throw, sweep: w.sweep, loose: w.loose, imp: w.imp, step: w.step, look: w.look, closing: w.closing,
	}
	for next := edge; ; {
		next = role(w.follows(next).Pick(r))
		if next != edge {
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
	w.top, w.forks = w.here(), w.forks[1:]
	w.targets, w.sources, w.sweeps, w.inStep = nil, nil, nil, false
	return true
}

func (w *writer) chance(probability float64) bool { return draw.Chance(w.r, probability) }

// here is the line about to be written.
func (w *writer) here() lines.Label { return w.Next(lines.Code) }

func (w *writer) code(op redcode.Opcode, modifier redcode.Modifier, a, b lines.Operand) lines.Label {
	return w.Add(lines.Code, newLine(op, modifier, a, b))
}
