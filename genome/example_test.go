package genome_test

import (
	"fmt"
	"math/rand/v2"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/kothcodec"
	"github.com/evolve/evolve/sim/koth"
)

// A codec draws all its chance from the stream that it is handed.
func Example() {
	game, _ := koth.New(koth.Presets()["koth"])
	codec := kothcodec.New(game, genome.Examples{})
	first, second := codec.Random(rand.New(rand.NewPCG(1, 2))), codec.Random(rand.New(rand.NewPCG(1, 2)))
	fmt.Println(codec.Distance(first, second))
	// Output: 0
}
