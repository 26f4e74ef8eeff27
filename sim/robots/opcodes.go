package robots

import (
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/script"
)

// Opcodes names each call of an action or a getter.
func (g *Game) Opcodes(warrior sim.Warrior) (names []string) {
	for _, routine := range warrior.(*Warrior).Script().Routines() {
		routine.Body.Walk(func(node *script.Node) {
			if node.Op == script.CallBuiltin {
				names = append(names, node.Builtin.String())
			}
		})
	}
	return names
}
