package vm42_test

import (
	"context"
	"fmt"
	"log"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42"
)

func Example() {
	game, err := vm42.New(vm42.Presets()["vm42"])
	if err != nil {
		log.Fatal(err)
	}
	champion, _, err := game.Assemble(sim.Source{Name: "once.s", Text: `
.name "once"
.comment "signs one live"
	sti r1, %:sign, %1
sign:	live %0
`}, sim.Use{})
	if err != nil {
		log.Fatal(err)
	}
	match, err := game.NewMatch([]vm42.Player{{Number: 1, Warrior: champion}})
	if err != nil {
		log.Fatal(err)
	}
	report, err := match.Run(context.Background(), vm42.ToTheEnd)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Winner.Name(), "wins in cycle", report.Cycles)
	// Output: once wins in cycle 3072
}
