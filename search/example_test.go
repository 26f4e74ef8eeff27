package search_test

import (
	"context"
	"fmt"
	"log"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/redcodec"
	"github.com/evolve/evolve/search"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// Breed a nano warrior that beats an imp.
func Example() {
	ctx := context.Background()
	game, _ := redcode.New(redcode.Presets()["nano"])
	imp, _, _ := game.Assemble(sim.Source{Text: "mov 0, 1"}, sim.Use{})
	hill := fitness.NewHill([]fitness.Opponent{{Warrior: imp, Weight: 1}}, fitness.Score)
	setup := search.Setup{
		Plan: search.Plan{
			Settings: search.Settings{Population: 8, Children: 50, Islands: 1, Founders: 8, TournamentSize: 2, HallOfFame: 1},
			Sampling: search.Sampling{Sample: 32},
			Seed:     1, Codec: redcodec.New(game, genome.Examples{}), Objective: hill.Objective,
		},
		Game: game, Hill: hill, Racing: true, Opening: 8, Caution: 1, WorkPerSecond: 100_000_000,
	}
	evolution, err := search.Begin(setup)
	if err != nil {
		log.Fatal(err)
	}
	worker, _ := search.NewWorker(setup) // Begin has checked the setup
	for range 10 {
		if _, err := evolution.Step(ctx, worker.Local(2)); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("points:", evolution.Hall()[0].Rating.Points)
	// Output: points: 2
}
