package vm

import (
	"slices"

	"github.com/evolve/evolve/sim/robots/script"
)

// Compile translates a script that has passed its check.
func Compile(s *script.Script) *Program {
	c := compiler{script: s, variables: map[string]uint16{}}
	for _, routine := range s.Routines() {
		routine.Body.Walk(func(n *script.Node) { c.declare(n, routine.Parameters) })
	}
	whole := expand(s, s.Entry, map[string]extent{})
	c.inPlace = whole.nodes <= script.MaxNodes
	if !c.inPlace {
		whole = extent{nodes: s.Size(), literals: s.Size()}
	}
	literals := whole.literals + 2
	c.program = &Program{
		code: make([]instruction, 0, whole.nodes), literals: make([]value, 0, literals),
		variables: len(c.variables), registers: len(c.variables) + literals,
	}
	c.zero, c.one = c.literal(zero), c.literal(one)
	c.routine(script.Function{Body: s.Entry})
	for i := 0; i < len(s.Functions) && !c.inPlace; i++ {
		c.program.functions = append(c.program.functions, c.routine(s.Functions[i]))
	}
	return c.program
}

type compiler struct {
	script    *script.Script
	program   *Program
	variables map[string]uint16
	zero, one uint16
	inPlace   bool   // whether calls are compiled in place
	free      uint16 // the next temporary; they are given back after each statement
	scope
}

// A scope belongs to the function in hand.
type scope struct {
	parameters []string
	registers  []uint16 // of the parameters
	depth      uint16   // of the calls compiled in place
	// give compiles a return with this value.
	give func(value *script.Node)
}

func (c *compiler) declare(n *script.Node, parameters []string) {
	if n.Op != script.Variable && n.Op != script.Assign || slices.Contains(parameters, n.Text) {
		return
	}
	if _, seen := c.variables[n.Text]; !seen {
		c.variables[n.Text] = uint16(len(c.variables))
	}
}

// nothing is what a function gives if it returns no value.
var nothing = script.NewNumber(0)

func (c *compiler) routine(f script.Function) function {
	start, first := len(c.program.code), c.program.registers
	c.free = uint16(first)
	c.scope = scope{parameters: f.Parameters, give: func(value *script.Node) { c.emit(opReturn, 0, c.operand(value), 0) }}
	for range f.Parameters {
		c.registers = append(c.registers, c.temporary())
	}
	c.statement(f.Body)
	c.give(nothing)
	return function{start: start, parameters: len(f.Parameters), first: first, end: c.program.registers}
}

func (c *compiler) literal(v value) uint16 {
	c.program.literals = append(c.program.literals, v)
	return uint16(c.program.variables + len(c.program.literals) - 1)
}

func (c *compiler) temporary() uint16 {
	c.free++
	c.program.registers = max(c.program.registers, int(c.free))
	return c.free - 1
}

func (c *compiler) variable(name string) uint16 {
	if i := slices.Index(c.parameters, name); i >= 0 {
		return c.registers[i]
	}
	return c.variables[name]
}

func (c *compiler) emit(op opcode, a, b, operand uint16) {
	c.program.code = append(c.program.code, instruction{op: op, a: a, b: b, c: operand})
}

func (c *compiler) here() uint16 { return uint16(len(c.program.code)) }

// A label is a place in the code. Until it is known, the jumps to it form a list:
// it is 1 + the address of the last, whose target holds the label as it was before.
type label uint16

func (c *compiler) jump(op opcode, to *label, left, right uint16) {
	c.emit(op, uint16(*to), left, right)
	*to = label(c.here())
}

func (c *compiler) reach(l label) { c.point(l, c.here()) }

func (c *compiler) point(l label, address uint16) {
	for l != 0 {
		jump := &c.program.code[l-1]
		l, jump.a = label(jump.a), address
	}
}

func (c *compiler) statement(n *script.Node) {
	free := c.free
	switch n.Op {
	case script.Block:
		for _, statement := range n.Kids {
			c.statement(statement)
		}
	case script.Assign:
		c.into(c.variable(n.Text), n.Kids[0])
	case script.If:
		c.conditional(n)
	case script.Repeat, script.While:
		c.loop(n)
	case script.Return:
		c.give(returned(n))
	default:
		c.discard(n)
	}
	c.free = free
}

func returned(statement *script.Node) *script.Node {
	if len(statement.Kids) == 0 {
		return nothing
	}
	return statement.Kids[0]
}

// discard evaluates an expression for its effects alone.
func (c *compiler) discard(n *script.Node) {
	switch {
	case n.Op == script.CallFunction && c.inPlace:
		c.callInPlace(n, c.discard)
	case n.Op > script.Variable:
		c.into(c.temporary(), n)
	}
}

func (c *compiler) conditional(n *script.Node) {
	var otherwise, end label
	c.branch(n.Kids[0], false, &otherwise)
	c.statement(n.Kids[1])
	if len(n.Kids[2].Kids) > 0 {
		c.jump(opJump, &end, 0, 0)
	}
	c.reach(otherwise)
	c.statement(n.Kids[2])
	c.reach(end)
}

func (c *compiler) loop(n *script.Node) {
	var test, again label
	state, repeats := c.temporary(), n.Op == script.Repeat
	watched := !repeats && !n.Has(script.Assign, script.CallFunction)
	if repeats {
		c.emit(opCount, state, c.operand(n.Kids[0]), 0)
	} else if watched {
		c.emit(opWatch, state, 0, 0)
	}
	c.jump(opJump, &test, 0, 0)
	top := c.here()
	if watched {
		c.emit(opStepWatch, state, 0, 0)
	} else if !repeats {
		c.emit(opStep, 0, 0, 0)
	}
	c.statement(n.Kids[1])
	c.reach(test)
	if repeats {
		c.jump(opCountDown, &again, state, 0)
	} else {
		c.branch(n.Kids[0], true, &again)
	}
	c.point(again, top)
}

// branch jumps if the truth of a condition is when, and otherwise goes on.
func (c *compiler) branch(n *script.Node, when bool, to *label) {
	switch {
	case n.Op == script.And, n.Op == script.Or:
		var past label
		if settling := n.Op == script.Or; settling == when {
			c.branch(n.Kids[0], settling, to)
		} else {
			c.branch(n.Kids[0], settling, &past)
		}
		c.branch(n.Kids[1], when, to)
		c.reach(past)
	case n.Op.IsComparison():
		c.compare(n, when, to)
	case n.Op == script.CallFunction && c.inPlace:
		c.callInPlace(n, func(value *script.Node) { c.branch(value, when, to) })
	case n.Op == script.Number:
		if when == (n.Number != 0) {
			c.jump(opJump, to, 0, 0)
		}
	case when:
		c.jump(opJumpIfTrue, to, c.operand(n), 0)
	default:
		c.jump(opJumpIfFalse, to, c.operand(n), 0)
	}
}

func (c *compiler) compare(n *script.Node, when bool, to *label) {
	left, right := c.operands(n)
	if n.Op == script.Equal || n.Op == script.NotEqual {
		if when == (n.Op == script.Equal) {
			c.jump(opJumpIfEqual, to, left, right)
		} else {
			c.jump(opJumpIfNotEqual, to, left, right)
		}
		return
	}
	// x > y is y < x, and the opposite of x < y is y <= x.
	if greater := n.Op == script.Greater || n.Op == script.GreaterOrEqual; greater == when {
		left, right = right, left
	}
	if strict := n.Op == script.Less || n.Op == script.Greater; strict == when {
		c.jump(opJumpIfLess, to, left, right)
	} else {
		c.jump(opJumpIfAtMost, to, left, right)
	}
}

// operand gives the register in which an expression's value will be.
func (c *compiler) operand(n *script.Node) uint16 {
	switch n.Op {
	case script.Number:
		if n.Number == 0 {
			return c.zero
		}
		return c.literal(numberValue(n.Number))
	case script.String:
		register := c.literal(zero)
		c.program.strings = append(c.program.strings, stringLiteral{register, n.Text})
		return register
	case script.Variable:
		return c.variable(n.Text)
	}
	result := c.temporary()
	c.into(result, n)
	return result
}

// operands is operand for each of up to two kids.
func (c *compiler) operands(n *script.Node) (left, right uint16) {
	if len(n.Kids) > 0 {
		left = c.operand(n.Kids[0])
	}
	if len(n.Kids) < 2 {
		return left, 0
	}
	if n.Kids[0].Op == script.Variable && n.Kids[1].Has(script.CallFunction) {
		// The function may change the variable, which has already been read.
		kept := c.temporary()
		c.emit(opMove, kept, left, 0)
		left = kept
	}
	return left, c.operand(n.Kids[1])
}

// into evaluates an expression, and writes its result last of all.
func (c *compiler) into(result uint16, n *script.Node) {
	free := c.free
	switch n.Op {
	case script.Number, script.String, script.Variable:
		c.emit(opMove, result, c.operand(n), 0)
	case script.Negate:
		c.emit(opSubtract, result, c.zero, c.operand(n.Kids[0]))
	case script.Multiply, script.Divide, script.Add, script.Subtract:
		left, right := c.operands(n)
		c.emit(opMultiply+opcode(n.Op-script.Multiply), result, left, right)
	case script.CallBuiltin:
		c.callBuiltin(result, n)
	case script.CallFunction:
		if c.inPlace {
			c.callInPlace(n, func(value *script.Node) { c.into(result, value) })
			break
		}
		for _, argument := range n.Kids {
			c.into(c.temporary(), argument)
		}
		c.emit(opCall, result, free, uint16(c.script.Find(n.Text)))
	default:
		var fails, end label
		c.branch(n, false, &fails)
		c.emit(opMove, result, c.one, 0)
		c.jump(opJump, &end, 0, 0)
		c.reach(fails)
		c.emit(opMove, result, c.zero, 0)
		c.reach(end)
	}
	c.free = free
}
