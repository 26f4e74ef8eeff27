package search

import (
	"slices"
	"testing"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/sim"
)

func TestStylesTakeTurnsWhileTheyAreClose(t *testing.T) {
	for last, want := range map[style][]float64{
		0:          {190, 183, 188, 186, 184, 160},
		defensive:  {190, 183, 188, 186, 184, 160},
		aggressive: {183, 190, 188, 186, 184, 160},
	} {
		level := &level{last: last}
		for score, outcome := range map[float64]sim.Outcome{
			190: sim.Loss, 188: sim.Loss, 186: sim.Loss, 184: sim.Loss, 183: sim.Tie, 160: sim.Tie,
		} {
			results := &fitness.Evidence{Rating: fitness.Rating{Score: score, Fitness: score}, Outcomes: []byte{byte(sim.Win), byte(outcome)}}
			level.waiting = append(level.waiting, &island{members: []*member{{evidence: results}}})
		}
		level.rank()
		var got []float64
		for _, island := range level.waiting {
			got = append(got, island.members[0].fitness())
		}
		if !slices.Equal(got, want) {
			t.Errorf("after style %d the order is %v, want %v", last, got, want)
		}
	}
}
