package search

import (
	"slices"
	"testing"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/testkit/toy"
)

func TestGenerationalStepAdmitsBetterChildren(t *testing.T) {
	for _, c := range []struct {
		elitism                 int
		members, children, want []float64
	}{
		{1, []float64{5, 3}, []float64{2, 1}, []float64{5, 2}},
		{2, []float64{5, 3}, []float64{1, 4}, []float64{5, 4}},
		{2, []float64{5, 3}, []float64{2, 1}, []float64{5, 3}},
		{9, []float64{5, 3}, []float64{6, 7}, []float64{7, 6}},
		{1, []float64{5}, []float64{6}, []float64{6}},
	} {
		plan := &Plan{Settings: Settings{Model: Generational, Elitism: c.elitism}}
		members := func(fitnesses []float64) (all []*member) {
			for _, value := range fitnesses {
				evidence := &fitness.Evidence{Rating: fitness.Rating{Fitness: value}}
				all = append(all, &member{Individual: &Individual{shape: uint64(value)}, evidence: evidence})
			}
			return all
		}
		island := &island{islandState: islandState{Size: len(c.members)}, members: members(c.members)}
		island.admit(plan, members(c.children))
		var got []float64
		for _, m := range island.members {
			got = append(got, m.fitness())
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("elitism %d, members %v, children %v: got %v, want %v", c.elitism, c.members, c.children, got, c.want)
		}
	}
}

func TestLexicaseChoosesSpecialists(t *testing.T) {
	hill := fitness.NewHill([]fitness.Opponent{{Warrior: toy.New(1), Weight: 1}, {Warrior: toy.New(2), Weight: 1}}, fitness.Score)
	var members []*Individual
	for _, wins := range [][2]int{{100, 0}, {0, 100}, {55, 55}, {56, 54}, {54, 56}} {
		members = append(members, &Individual{Rating: hill.Rating([]fitness.Matchup{
			{Tally: fitness.Tally{Wins: wins[0], Losses: 100 - wins[0]}}, {Tally: fitness.Tally{Wins: wins[1], Losses: 100 - wins[1]}},
		})})
	}
	choose := lexicase(len(members), func(rank int) []fitness.Matchup { return members[rank].Rating.Matchups }, fitness.Score)
	r, chosen := new(Plan).stream(0), map[int]int{}
	for range 100 {
		chosen[choose(r)]++
	}
	if chosen[0] < 30 || chosen[1] < 30 || chosen[0]+chosen[1] != 100 {
		t.Errorf("chose %v", chosen)
	}
}
