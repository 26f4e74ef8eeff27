// Operator breeds a nano warrior with a mutation of its own. It stops the run, and resumes it.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"strings"

	"github.com/evolve/evolve"
)

// reverse turns one pointer round, so that it walks the other way.
func reverse(r *rand.Rand, source string) string {
	modes := [][2]string{{"<", ">"}, {">", "<"}, {"{", "}"}, {"}", "{"}}[r.IntN(4)]
	return strings.Replace(source, modes[0], modes[1], 1)
}

func main() {
	config, err := evolve.Default("nano", "search.seed=1", "search.generations=3", "search.children=200")
	if err != nil {
		log.Fatal(err)
	}
	ctx, stop := context.WithCancel(context.Background())
	operator := evolve.Operator{Name: "reverse", Weight: 10, Mutate: reverse}
	options := evolve.Options{DB: "operator.db", Operators: []evolve.Operator{operator}}
	options.OnProgress = func(p evolve.Progress) {
		if p.Generation == 1 {
			stop()
		}
	}
	result, err := evolve.Run(ctx, config, options)
	if errors.Is(err, context.Canceled) {
		fmt.Println("stopped run", result.Run)
		result, err = evolve.Resume(context.Background(), result.Run, options)
	}
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("score %.1f\n%s", result.Score, result.Source)
}
