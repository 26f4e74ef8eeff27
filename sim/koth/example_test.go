package koth_test

import (
	"context"
	"fmt"
	"log"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/koth"
)

// A bomber plays every start against a warrior that stands still.
func Example() {
	game, err := koth.New(koth.Presets()["koth"])
	if err != nil {
		log.Fatal(err)
	}
	assemble := func(text string) sim.Warrior {
		warrior, _, err := game.Assemble(sim.Source{Name: "example.red", Text: text}, sim.Use{})
		if err != nil {
			log.Fatal(err)
		}
		return warrior
	}
	bomber := assemble(`
		loop add step ptr
		ptr  mov step 2    ; every fourth cell
		     jmp loop 0
		step dat 0 4`)
	sitter := assemble("jmp 0 0")

	starts := sim.Spread(game.Starts(bomber, sitter))
	results := make([]sim.Result, len(starts))
	if err := game.NewArena().Play(context.Background(), bomber, sitter, starts, results); err != nil {
		log.Fatal(err)
	}
	counts := map[sim.Outcome]int{}
	for _, result := range results {
		counts[result.Outcome]++
	}
	fmt.Print(game.Print(bomber, sim.Header{}))
	fmt.Println(counts)
	// Output:
	// ADD 3 1
	// MOV 2 2
	// JMP -2 0
	// DAT 0 4
	// map[tie:12281 win:4093]
}
