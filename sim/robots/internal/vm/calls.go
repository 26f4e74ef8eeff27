package vm

import (
	"math"

	"github.com/evolve/evolve/sim/robots/internal/world"
	"github.com/evolve/evolve/sim/robots/script"
)

// An extent is how large some code is, with every call compiled in place.
type extent struct{ nodes, literals int }

// expand measures a node. Recursion comes out as over script.MaxNodes.
func expand(s *script.Script, n *script.Node, ofFunction map[string]extent) extent {
	total := extent{nodes: 1}
	add := func(part extent) {
		total = extent{min(total.nodes+part.nodes, script.MaxNodes+1), min(total.literals+part.literals, script.MaxNodes)}
	}
	for _, kid := range n.Kids {
		add(expand(s, kid, ofFunction))
	}
	switch n.Op {
	case script.Number, script.String:
		total.literals++
	case script.CallFunction:
		if _, seen := ofFunction[n.Text]; !seen {
			ofFunction[n.Text] = extent{nodes: script.MaxNodes}
			ofFunction[n.Text] = expand(s, s.Functions[s.Find(n.Text)].Body, ofFunction)
		}
		add(ofFunction[n.Text])
	}
	return total
}

// callInPlace compiles a function's body where it is called. use compiles what
// is to be done with each value that it may return.
func (c *compiler) callInPlace(call *script.Node, use func(value *script.Node)) {
	var end label
	function, outer := c.script.Functions[c.script.Find(call.Text)], c.scope
	inner := scope{parameters: function.Parameters, depth: outer.depth + 1, give: func(value *script.Node) {
		use(value)
		c.jump(opJump, &end, 0, 0)
	}}
	// Where neither assigns anything, a parameter can be its argument's own register.
	arguments := script.New(script.Block, call.Kids...)
	unchanging := !function.Body.Has(script.Assign, script.CallFunction) && !arguments.Has(script.CallFunction)
	for _, argument := range call.Kids {
		if unchanging {
			inner.registers = append(inner.registers, c.operand(argument))
		} else {
			register := c.temporary()
			c.into(register, argument)
			inner.registers = append(inner.registers, register)
		}
	}
	c.scope = inner
	c.emit(opStep, 0, inner.depth, 0)
	statements, last := function.Body.Kids, nothing
	if n := len(statements) - 1; n >= 0 && statements[n].Op == script.Return {
		statements, last = statements[:n], returned(statements[n])
	}
	for _, statement := range statements {
		c.statement(statement)
	}
	use(last)
	c.reach(end)
	c.scope = outer
}

func (c *compiler) callBuiltin(result uint16, call *script.Node) {
	in := instruction{op: builtinOpcode(call), builtin: call.Builtin, a: result}
	if call.Builtin.ReadsTile() && isSmall(call.Kids[0]) && isSmall(call.Kids[1]) {
		in.b, in.c = uint16(world.Whole(call.Kids[0].Number)), uint16(world.Whole(call.Kids[1].Number))
		switch call.Builtin {
		case script.ScanTile:
			in.op = opScanAt
		case script.IsTileEmpty:
			in.op = opIsEmptyAt
		default:
			in.op = opReadTileAt
		}
	} else {
		in.b, in.c = c.operands(call)
	}
	c.program.code = append(c.program.code, in)
}

func isSmall(n *script.Node) bool {
	return n.Op == script.Number && math.Abs(n.Number) <= math.MaxInt16
}

func builtinOpcode(call *script.Node) opcode {
	switch builtin := call.Builtin; {
	case builtin == script.GetPosX:
		return opPosX
	case builtin == script.GetPosY:
		return opPosY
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
