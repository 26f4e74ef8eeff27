package redcodec_test

import (
	"fmt"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/redcodec"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// Without its NOP, the loop still closes and the bomb is still found.
func Example() {
	game, _ := redcode.New(redcode.Presets()["nano"])
	warrior, _, _ := game.Assemble(sim.Source{Text: `
		loop mov bomb, <-30
		     nop 0
		     jmp loop
		bomb dat 0, 0`}, sim.Use{})

	shorter := redcodec.New(game, genome.Examples{}).Removals(warrior)[1]
	for _, in := range shorter.(*redcode.Warrior).Instructions() {
		fmt.Println(in.Format(game.Rules().CoreSize))
	}
	// Output:
	// MOV.I $2, <-30
	// JMP.B $-1, $0
	// DAT.F $0, $0
}
