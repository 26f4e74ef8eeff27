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
	judge := fitness.Judge{Game: game, Runner: fitness.NewPool(game, 2)}

	s := search.New(search.Plan{
		Settings: search.Settings{Population: 8, Children: 50, Islands: 1, TournamentSize: 2, HallOfFame: 1},
		Sampling: search.Sampling{Sample: 32},
		Seed:     1, Codec: redcodec.New(game, genome.Lore{}), Objective: hill.Objective,
	})
	for range 10 {
		for entries := s.Ask(); len(entries) > 0; {
			verdicts, err := judge.Runner.Race(ctx, fitness.Heat{Hill: hill, Pace: hill.Pace(nil, 8, 1), Entries: entries})
			if err != nil {
				log.Fatal(err)
			}
			entries = s.Tell(verdicts)
		}
		cards, err := judge.Cards(ctx, hill, s.Doubts())
		if err != nil {
			log.Fatal(err)
		}
		s.Settle(cards)
		s.Close()
	}
	fmt.Println("points:", s.Hall()[0].Card.Points)
	// Output: points: 2
}
