package vm42

import "github.com/evolve/evolve/sim"

// Opcodes names each instruction, and passes over bytes that are none.
func (g *Game) Opcodes(warrior sim.Warrior) (names []string) {
	for _, s := range disassemble(warrior.Code()) {
		if !s.raw {
			names = append(names, s.Op.String())
		}
	}
	return names
}
