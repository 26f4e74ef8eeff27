package cluster_test

import (
	"context"
	"fmt"
	"log"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/fitness/cluster"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func Example() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	open := func(rules []byte) (sim.Game, error) { return redcode.New(redcode.Presets()[string(rules)]) }

	// One machine runs the server, and here plays on none of its own cores.
	link := must(cluster.Listen(ctx, "127.0.0.1:0", cluster.Access{}, nil))
	defer link.Close()
	game := must(open([]byte("nano")))
	runner := must(cluster.NewRunner(ctx, link, game, []byte("nano"), 0))
	defer runner.Close()

	// Any other joins it.
	far := must(cluster.Connect(ctx, link.Address(), cluster.Access{}, nil))
	defer far.Close()
	go func() { _ = cluster.Worker{Name: "far", Cores: 2, Open: open}.Serve(ctx, far) }()

	imp, _, err := game.Assemble(sim.Source{Text: "mov.i 0, 1"}, sim.Use{})
	matchup := must(fitness.Judge{Game: game, Runner: runner}.Pair(ctx, must(imp, err), imp))
	fmt.Printf("%+v\n", matchup.Tally)
	// Output: {Wins:0 Losses:0 Ties:142}
}
