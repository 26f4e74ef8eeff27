package script_test

import (
	"fmt"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/script"
)

func Example() {
	tree, _, err := script.Parse(sim.Source{Name: "a.robot", Text: `mon_tour { si (is_tile_empty(2, 0)) { charger() } sinon { tourner(-1) } }`})
	if err != nil {
		panic(err)
	}
	fmt.Print(tree)
	// Output:
	// my_turn {
	//   if (is_tile_empty(2, 0)) {
	//     dash()
	//   } else {
	//     turn(-1)
	//   }
	// }
}
