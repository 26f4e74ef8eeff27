// Package plain runs a script by walking its tree, and logs what it reads and
// what goes wrong. It is the statement of what the language means.
//
// A value is a float64 or a string. Truth is 1 or 0, and a condition holds
// unless it is 0 or "". Operands and arguments are evaluated from left to right,
// and & and | stop once they know their answer. A loop's round, a call of a
// function and a join of two strings each take a step from the turn's budget.
// An error ends the turn, and undoes nothing.
package plain

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/evolve/evolve/sim/robots/internal/world"
	"github.com/evolve/evolve/sim/robots/script"
)

type value any

// A Mind is one robot's script and variables.
type Mind struct {
	script    *script.Script
	world     *world.World
	variables map[string]value
	steps     int
	depth     int
}

// A frame is one call of a function.
type frame struct {
	names    []string
	values   []value
	returned value // nil until a return statement runs
}

// errHalted ends a turn with nothing wrong in the script: the robot or the battle is finished.
var errHalted = errors.New("halted")

// New makes a mind for a robot in a world that has a log.
func New(s *script.Script, w *world.World) *Mind {
	return &Mind{script: s, world: w, variables: map[string]value{}}
}

// Clone gives a mind with the same variables, for a robot in another world.
func (m *Mind) Clone(w *world.World) *Mind {
	return &Mind{script: m.script, world: w, variables: maps.Clone(m.variables)}
}

// Turn runs the entry point, and returns the error that ended it early, if any.
func (m *Mind) Turn() error {
	m.steps, m.depth = 0, 0
	if err := m.run(m.script.Entry, &frame{}); !errors.Is(err, errHalted) {
		return err
	}
	return nil
}

func (m *Mind) step() error {
	m.steps++
	if m.steps > m.world.Rules.Steps {
		return fmt.Errorf("the budget of %d steps is spent, as in an endless loop", m.world.Rules.Steps)
	}
	return nil
}

func (m *Mind) run(block *script.Node, f *frame) error {
	for _, statement := range block.Kids {
		if err := m.execute(statement, f); err != nil || f.returned != nil {
			return err
		}
	}
	return nil
}

func (m *Mind) execute(n *script.Node, f *frame) error {
	switch {
	case n.Op == script.While:
		return m.while(n, f)
	case n.Op == script.CallBuiltin, n.Op == script.CallFunction:
		_, err := m.evaluate(n, f)
		return err
	case n.Op == script.Return && len(n.Kids) == 0:
		f.returned = 0.0
		return nil
	}
	first, err := m.evaluate(n.Kids[0], f)
	if err != nil {
		return err
	}
	switch n.Op {
	case script.Assign:
		if i := slices.Index(f.names, n.Text); i >= 0 {
			f.values[i] = first
		} else {
			m.variables[n.Text] = first
		}
	case script.If:
		if holds(first) {
			return m.run(n.Kids[1], f)
		}
		return m.run(n.Kids[2], f)
	case script.Repeat:
		return m.repeat(first, n.Kids[1], f)
	case script.Return:
		f.returned = first
	}
	return nil
}

func (m *Mind) repeat(count value, body *script.Node, f *frame) error {
	rounds, err := whole("repeat", count)
	for ; rounds > 0 && err == nil && f.returned == nil; rounds-- {
		err = m.round(body, f)
	}
	return err
}

func (m *Mind) while(n *script.Node, f *frame) error {
	for f.returned == nil {
		condition, err := m.evaluate(n.Kids[0], f)
		if err != nil || !holds(condition) {
			return err
		}
		if err := m.round(n.Kids[1], f); err != nil {
			return err
		}
	}
	return nil
}

// round takes a step and runs a block.
func (m *Mind) round(body *script.Node, f *frame) error {
	if err := m.step(); err != nil {
		return err
	}
	return m.run(body, f)
}

func (m *Mind) evaluate(n *script.Node, f *frame) (value, error) {
	switch n.Op {
	case script.Number:
		return n.Number, nil
	case script.String:
		return n.Text, nil
	case script.Variable:
		if i := slices.Index(f.names, n.Text); i >= 0 {
			return f.values[i], nil
		}
		return orZero(m.variables[n.Text]), nil
	}
	operands := make([]value, len(n.Kids))
	for i, kid := range n.Kids {
		var err error
		if operands[i], err = m.evaluate(kid, f); err != nil {
			return nil, err
		}
		if n.Op == script.And && !holds(operands[i]) || n.Op == script.Or && holds(operands[i]) {
			return truth(n.Op == script.Or), nil
		}
	}
	switch n.Op {
	case script.And, script.Or:
		return truth(n.Op == script.And), nil
	case script.CallFunction:
		return m.call(m.script.Functions[m.script.Find(n.Text)], operands)
	case script.CallBuiltin:
		if n.Builtin.IsAction() {
			return m.act(n.Builtin, operands)
		}
		return m.sense(n.Builtin, operands)
	case script.Negate:
		return m.operate(script.Subtract, 0.0, operands[0])
	}
	return m.operate(n.Op, operands[0], operands[1])
}

func (m *Mind) call(function script.Function, arguments []value) (value, error) {
	if m.depth == m.world.Rules.CallDepth {
		return nil, fmt.Errorf("calls of %s are nested over %d deep, as in an endless recursion", function.Name, m.depth)
	}
	f := &frame{names: function.Parameters, values: arguments}
	m.depth++
	err := m.round(function.Body, f)
	m.depth--
	return orZero(f.returned), err
}
