package kothcodec_test

import (
	"fmt"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/kothcodec"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/koth"
)

// Without its first line, the warrior's references still find their lines.
func Example() {
	game, _ := koth.New(koth.Presets()["koth"])
	warrior, _, _ := game.Assemble(sim.Source{Text: `
		     mov step #4000
		loop add step ptr
		ptr  mov step 2
		     jmp #loop 0
		step dat 0 2936`}, sim.Use{})

	shorter := kothcodec.New(game, genome.Examples{}).Removals(warrior)[0]
	fmt.Print(game.Print(shorter, sim.Header{}))
	// Output:
	// ADD 3 1
	// MOV 2 2
	// JMP #0 0
	// DAT 0 2936
}
