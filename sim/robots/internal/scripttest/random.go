// Package scripttest makes random scripts for property tests. Unlike bred ones,
// they use the whole language: recursion, endless loops, type errors and all.
package scripttest

import (
	"math/rand/v2"
	"strings"

	"github.com/evolve/evolve/sim/robots/script"
)

// Random makes a script that passes its check. Some are well typed, so that
// they run to their end, and some are careless.
func Random(r *rand.Rand) *script.Script {
	g := generator{Rand: r, careless: pick(r, 0, 2, 20)}
	for _, name := range []string{"f", "g", "vérifier"}[:r.IntN(4)] {
		g.functions = append(g.functions, script.Function{Name: name, Parameters: []string{"p", "x"}[:r.IntN(3)]})
	}
	for i := range g.functions {
		g.functions[i].Body = g.block(2)
	}
	entry := script.New(script.Block)
	for range 1 + r.IntN(8) {
		entry.Kids = append(entry.Kids, g.statement(3))
	}
	return &script.Script{Functions: g.functions, Entry: entry}
}

type generator struct {
	*rand.Rand
	careless  int // how many values in a hundred are of any type at all
	functions []script.Function
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (g generator) block(depth int) *script.Node {
	block := script.New(script.Block)
	for range g.IntN(4) {
		block.Kids = append(block.Kids, g.statement(depth))
	}
	return block
}

func (g generator) statement(depth int) *script.Node {
	switch roll := g.IntN(100); {
	case roll < 15:
		return &script.Node{Op: script.Assign, Text: pick(g.Rand, "x", "y", "p", "unread"), Kids: []*script.Node{g.number(2)}}
	case roll < 20:
		return &script.Node{Op: script.Assign, Text: "s", Kids: []*script.Node{g.text(2)}}
	case roll < 24:
		return script.New(script.Return, []*script.Node{g.number(2)}[:g.IntN(2)]...)
	case roll < 27:
		return g.builtin(script.GetPosX+script.Builtin(g.IntN(12)), 2)
	case roll < 35 && len(g.functions) > 0:
		return g.call(2)
	case roll < 65 || depth == 0:
		return g.action(2)
	case roll < 88:
		return script.New(script.If, g.condition(2), g.block(depth-1), g.block(depth-1))
	case roll < 96:
		return script.New(script.Repeat, g.number(g.IntN(2)), g.block(depth-1))
	}
	return script.New(script.While, g.condition(2), g.block(depth-1))
}

func (g generator) action(depth int) *script.Node {
	anyAction := func() script.Builtin { return script.Builtin(g.IntN(int(script.Actions))) }
	return g.builtin(pick(g.Rand, script.MoveForward, anyAction(), anyAction()), depth)
}

func (g generator) builtin(builtin script.Builtin, depth int) *script.Node {
	switch {
	case builtin.ReadsTile(), builtin == script.Grenade && g.IntN(2) == 0:
		return script.NewCall(builtin, g.number(depth-1), g.number(depth-1))
	case builtin.ReadsEntity(), builtin == script.Say:
		return script.NewCall(builtin, g.text(depth-1))
	case builtin == script.Turn && g.IntN(3) > 0:
		return script.NewCall(builtin, pick(g.Rand, g.number(depth-1), script.NewString("left"), script.NewString("right")))
	}
	return script.NewCall(builtin)
}

func (g generator) call(depth int) *script.Node {
	function := pick(g.Rand, g.functions...)
	call := &script.Node{Op: script.CallFunction, Text: function.Name}
	for range function.Parameters {
		call.Kids = append(call.Kids, g.number(depth-1))
	}
	return call
}

func (g generator) condition(depth int) *script.Node {
	switch roll := g.IntN(10); {
	case roll < 2 && depth > 0:
		return script.New(pick(g.Rand, script.And, script.Or), g.condition(depth-1), g.condition(depth-1))
	case roll < 4:
		return script.New(pick(g.Rand, script.Equal, script.NotEqual), g.text(depth), g.text(depth-1))
	case roll < 8:
		return script.New(script.Equal+script.Op(g.IntN(6)), g.number(depth-1), g.number(depth-1))
	case roll < 9:
		return g.text(depth - 1)
	}
	return g.number(depth - 1)
}

func (g generator) number(depth int) *script.Node {
	if g.IntN(100) < g.careless {
		return pick(g.Rand, g.text(0), script.NewNumber(pick(g.Rand, 1e308, -1e200, 1e-300, 3000, -128, 0.1)))
	}
	switch roll := g.IntN(100); {
	case roll < 20:
		return &script.Node{Op: script.Variable, Text: pick(g.Rand, "x", "y", "p", "unwritten")}
	case roll < 45 || depth <= 0:
		return script.NewNumber(float64(g.IntN(7)-2) * pick(g.Rand, 1, 1, 1, 0.5))
	case roll < 65:
		return script.New(script.Multiply+script.Op(g.IntN(4)), g.number(depth-1), g.number(depth-1))
	case roll < 70:
		return script.New(script.Negate, g.number(depth-1))
	case roll < 76:
		return g.condition(depth - 1)
	case roll < 80:
		return g.action(depth - 1)
	case roll < 88 && len(g.functions) > 0:
		return g.call(depth)
	}
	return g.builtin(pick(g.Rand, script.GetPosX, script.GetPosY, script.IsTileEmpty,
		script.GetEntityX, script.GetEntityY, script.GetEntityHealth, script.IsEntityAlive), depth)
}

func (g generator) text(depth int) *script.Node {
	switch roll := g.IntN(100); {
	case roll < g.careless:
		variable := &script.Node{Op: script.Variable, Text: "s"}
		return pick(g.Rand, script.NewNumber(1), variable, script.NewString(strings.Repeat("é", 300)))
	case roll < 50 || depth <= 0:
		word := pick(g.Rand, "enemy", "enemy", "enemy1", "ally2", "me", "ally", "empty", "FL", "A", "", `a "b" \`)
		return script.NewString(word)
	case roll < 65:
		return script.New(script.Add, g.text(depth-1), pick(g.Rand, g.text(depth-1), g.number(depth-1)))
	}
	return g.builtin(pick(g.Rand, script.ScanTile, script.GetTileType, script.GetTileOccupantType,
		script.GetTileOccupantID, script.GetEntityTeam), depth)
}
