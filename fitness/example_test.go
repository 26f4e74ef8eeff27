package fitness_test

import (
	"context"
	"fmt"
	"log"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/koth"
)

// Score a bomber exactly, against a hill of one warrior that only sits there.
func Example() {
	game, _ := koth.New(koth.Presets()["koth"])
	bomber, _, _ := game.Assemble(sim.Source{Text: "add 3 1\nmov 2 2\njmp -2 0\ndat 0 4"}, sim.Use{})
	sitter, _, _ := game.Assemble(sim.Source{Text: "jmp 0 0"}, sim.Use{})

	hill := fitness.NewHill([]fitness.Opponent{{Name: "sitter", Warrior: sitter, Weight: 1}}, fitness.Score)
	judge := fitness.Judge{Game: game, Runner: fitness.NewPool(game, 2)}
	ratings, err := judge.Rate(context.Background(), hill, []fitness.Request{{Warrior: bomber, Sample: fitness.EveryStart}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("score %.0f, exact %v\n", ratings[0].Score, ratings[0].Exact)
	// Output: score 150, exact true
}
