package koth

import (
	"strings"

	"github.com/evolve/evolve/sim"
)

// Opcodes names the opcode of each line.
func (g *Game) Opcodes(warrior sim.Warrior) (names []string) {
	for _, in := range warrior.(*Warrior).Instructions() {
		names = append(names, strings.ToLower(in.Op.String()))
	}
	return names
}
