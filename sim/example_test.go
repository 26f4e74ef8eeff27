package sim_test

import (
	"context"
	"fmt"
	"log"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// Play one start both ways: on the tuned arena, and on the plain interpreter.
func Example() {
	game, _ := redcode.New(redcode.Presets()["nano"])
	idler, _, _ := game.Assemble(sim.Source{Text: "jmp 0"}, sim.Use{})
	data, _, _ := game.Assemble(sim.Source{Text: "dat 0"}, sim.Use{})

	starts, results := sim.Spread(game.Starts(idler, data))[:1], make([]sim.Result, 1)
	if err := game.NewArena().Play(context.Background(), idler, data, starts, results); err != nil {
		log.Fatal(err)
	}
	fmt.Println(results[0].Outcome, sim.Finish(game.Replay(idler, data, starts[0])).Outcome)
	// Output: win win
}
