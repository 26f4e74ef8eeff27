package vm42codec_test

import (
	"fmt"
	"log"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/vm42codec"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42"
)

// A jump keeps its target when a line between them goes.
func Example() {
	game, err := vm42.New(vm42.Presets()["vm42"])
	if err != nil {
		log.Fatal(err)
	}
	parent, _, err := game.Assemble(sim.Source{Text: ".name \"\"\n.comment \"\"\nlive %1\naff r1\nzjmp %-8"}, sim.Use{})
	if err != nil {
		log.Fatal(err)
	}
	child := vm42codec.New(game, genome.Examples{}).Removals(parent)[1]
	fmt.Print(game.Print(child, sim.Header{Name: "child"}))
	// Output:
	// .name "child"
	// .comment ""
	//
	// at0:	live %1
	// 	zjmp %:at0
}
