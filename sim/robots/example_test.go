package robots_test

import (
	"fmt"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots"
)

func Example() {
	rules := robots.Presets()["robots"]
	rules.Maps = []string{"corridor.map"}
	game, err := robots.New(rules, func(path string) (sim.Source, error) {
		return sim.Source{Name: path, Text: "A1 FL FL B1"}, nil
	})
	if err != nil {
		panic(err)
	}
	gunner, _, _ := game.Assemble(sim.Source{Text: "my_turn { pistol() }"}, sim.Use{})
	medic, _, _ := game.Assemble(sim.Source{Text: "my_turn { heal() }"}, sim.Use{})

	replay := game.Replay(gunner, medic, 0)
	replay.Step()
	for _, event := range replay.Frame().Log {
		fmt.Println(event.Kind, event.Text)
	}
	fmt.Println(sim.Finish(replay).Outcome)
	// Output:
	// info A1: begins round 1 at (0, 0), facing east, health 100
	// action A1: pistol for 3 AP, leaving 7
	// info A1: B1 takes 7 damage from pistol: health 93
	// tie
}
