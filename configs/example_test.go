package configs_test

import (
	"fmt"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/sim"
)

func ExampleParse() {
	config, _ := configs.Parse(sim.Source{Text: `rules = "koth"`}, "")
	fmt.Println(config.Fitness.Objective)

	_, err := configs.Parse(sim.Source{Name: "hill.toml", Text: "[search]\nsede = 1"}, "")
	fmt.Println(err)
	// Output:
	// points
	// hill.toml:2:1: unknown key "search.sede"
	//     sede = 1
	//     did you mean "search.seed"?
}
