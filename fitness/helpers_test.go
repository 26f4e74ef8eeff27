package fitness

import (
	"testing"

	"github.com/evolve/evolve/internal/testkit/toy"
	"github.com/evolve/evolve/sim"
)

// toyHill has ten opponents, the last of which plays a series.
func toyHill() *Hill {
	var opponents []Opponent
	for i := range byte(9) {
		opponents = append(opponents, Opponent{Warrior: toy.New(60+10*i, 100), Weight: 1})
	}
	return NewHill(append(opponents, Opponent{Warrior: toy.New(toy.SeriesByte, 0), Weight: 1}), Score)
}

func toyJudge(workers int) (Judge, *toy.Game) {
	game := new(toy.Game)
	return Judge{Game: game, Runner: NewPool(game, workers)}, game
}

func ratingOf(t *testing.T, judge Judge, hill *Hill, request Request) *Rating {
	t.Helper()
	ratings, err := judge.Rate(t.Context(), hill, []Request{request})
	if err != nil {
		t.Fatal(err)
	}
	return ratings[0]
}

func plainTally(a, b sim.Warrior) (tally Tally) {
	for start := range toy.Starts {
		if toy.Outcome(a, b, start) == sim.Win {
			tally.Wins++
		} else {
			tally.Losses++
		}
	}
	return tally
}
