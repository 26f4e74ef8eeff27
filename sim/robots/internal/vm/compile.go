package vm

import (
	"slices"

	"github.com/evolve/evolve/sim/robots/script"
)

// Compile translates a script that has passed its check.
func Compile(s *script.Script) *Program {
	c := compiler{script: s, variables: map[string]uint16{}}
	literals := c.survey()
	c.program = &Program{code: make([]instruction, 0, s.Size()), variables: len(c.variables), literals: make([]value, 0, literals)}
	c.program.registers = len(c.variables) + literals
	c.zero, c.one = c.literal(zero), c.literal(one)
	c.routine(script.Function{Body: s.Entry})
	for _, f := range s.Functions {
		c.program.functions = append(c.program.functions, c.routine(f))
	}
	return c.program
}

type compiler struct {
	script    *script.Script
	program   *Program
	variables map[string]uint16
	zero, one uint16

	// These belong to the function in hand.
	parameters []string
	first      uint16
	free       uint16 // the next temporary; they are given back after each statement
}

// survey gives each variable its register, and counts the literals.
func (c *compiler) survey() int {
	literals := 2
	for _, routine := range c.script.Routines() {
		routine.Body.Walk(func(n *script.Node) {
			switch n.Op {
			case script.Number, script.String:
				literals++
			case script.Variable, script.Assign:
				if _, seen := c.variables[n.Text]; !seen && !slices.Contains(routine.Parameters, n.Text) {
					c.variables[n.Text] = uint16(len(c.variables))
				}
			}
		})
	}
	return literals
}

func (c *compiler) routine(f script.Function) function {
	start, first := len(c.program.code), c.program.registers
	c.parameters, c.first, c.free = f.Parameters, uint16(first), uint16(first)
	for range f.Parameters {
		c.temporary()
	}
	c.statement(f.Body)
	c.emit(opReturn, 0, c.zero, 0)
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
		return c.first + uint16(i)
	}
	return c.variables[name]
}

func (c *compiler) emit(op opcode, a, b, operand uint16) {
	c.program.code = append(c.program.code, instruction{op: op, a: a, b: b, c: operand})
}

func (c *compiler) here() uint16 { return uint16(len(c.program.code)) }

// A label is a place ahead. Until it is reached, the jumps to it form a list:
// it is 1 + the address of the last, whose target holds the label as it was before.
type label uint16

func (c *compiler) jump(op opcode, to *label, left, right uint16) {
	c.emit(op, uint16(*to), left, right)
	*to = label(c.here())
}

func (c *compiler) reach(l label) {
	for l != 0 {
		jump := &c.program.code[l-1]
		l, jump.a = label(jump.a), c.here()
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
		result := c.zero
		if len(n.Kids) > 0 {
			result = c.operand(n.Kids[0])
		}
		c.emit(opReturn, 0, result, 0)
	default:
		c.into(c.temporary(), n)
	}
	c.free = free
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
	var end label
	state, top := c.temporary(), c.here()
	switch {
	case n.Op == script.Repeat:
		c.emit(opCount, state, c.operand(n.Kids[0]), 0)
		top = c.here()
		c.jump(opCountDown, &end, state, 0)
	case n.Has(script.Assign, script.CallFunction):
		c.branch(n.Kids[0], false, &end)
		c.emit(opStep, 0, 0, 0)
	default:
		c.emit(opWatch, state, 0, 0)
		top = c.here()
		c.branch(n.Kids[0], false, &end)
		c.emit(opStepWatch, state, 0, 0)
	}
	c.statement(n.Kids[1])
	c.emit(opJump, top, 0, 0)
	c.reach(end)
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
		left, right := c.operands(n)
		c.program.code = append(c.program.code, instruction{builtinOpcode(n), n.Builtin, result, left, right})
	case script.CallFunction:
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

func builtinOpcode(call *script.Node) opcode {
	switch builtin := call.Builtin; {
	case builtin == script.GetPosX:
		return opPosX
	case builtin == script.GetPosY:
		return opPosY
	case builtin == script.ScanTile:
		return opScan
	case builtin == script.IsTileEmpty:
		return opIsEmpty
	case builtin.ReadsTile():
		return opReadTile
	case builtin == script.GetEntityTeam:
		return opTeam
	case builtin.ReadsEntity():
		return opReadEntity
	case len(call.Kids) == 2:
		return opThrow
	case builtin == script.Turn && len(call.Kids) == 1:
		return opTurn
	}
	return opAct
}
