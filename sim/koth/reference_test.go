package koth

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

func TestRandomBattlesMatchTheController(t *testing.T) {
	game := official(t)
	arena := game.NewArena()
	battles := json.NewDecoder(strings.NewReader(testkit.Source(t, testkit.Shared(t, "games/koth/random-battles.jsonl")).Text))
	pairs := 0
	for ; battles.More(); pairs++ {
		var want struct{ A, B, Outcomes string }
		if err := battles.Decode(&want); err != nil {
			t.Fatal(err)
		}
		a, b := assemble(t, game, want.A), assemble(t, game, want.B)
		last := game.Starts(a, b)/2 - 1
		var starts []int
		for _, gap := range []int{0, 1, 2, 4000, last} {
			starts = append(starts, 2*gap)
		}
		for _, gap := range []int{0, 1, 2, 4000, last} {
			starts = append(starts, 2*(last-gap)+1)
		}
		// The controller's digits are the first mover's outcomes.
		digits := func(results []sim.Result) (text string) {
			for i, result := range results {
				if starts[i]%2 == 1 {
					result.Outcome = result.Outcome.Reversed()
				}
				text += fmt.Sprint(uint8(result.Outcome))
			}
			return text
		}
		plain, tuned := digits(playPlain(game, a, b, starts)), digits(play(t, arena, a, b, starts))
		if plain != want.Outcomes || tuned != want.Outcomes {
			t.Errorf("pair %d: plain %s, tuned %s, want %s", pairs+1, plain, tuned, want.Outcomes)
		}
	}
	if pairs == 0 {
		t.Error("the file has no pairs")
	}
}
