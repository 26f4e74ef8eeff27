package search

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func itself(m merit) merit { return m }

// A race knows only the bar, so the bar must say just what the island will do.
func TestAWarriorSurvivesJustIfItBeatsItsBar(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	draw := func() merit {
		return merit{Shape: r.Uint64N(12), Fitness: 100 * r.Float64(), Defensive: r.IntN(2) == 0}
	}
	for range 2000 {
		rule := admission{Size: 1 + r.IntN(8), Bonus: float64(r.IntN(21) - 10)}
		var members []merit
		for range r.IntN(10) {
			members = survivors(rule, itself, members, []merit{draw()})
		}
		child := draw()
		after := survivors(rule, itself, members, []merit{child})
		if slices.Contains(after, child) != (child.Fitness > rule.bar(members, child)) {
			t.Fatalf("under %+v, %v has the bar %v among %v, and leaves %v", rule, child, rule.bar(members, child), members, after)
		}
	}
}

func TestAnIslandKeepsTheBestOfEachShape(t *testing.T) {
	older, equal, other := merit{Shape: 1, Fitness: 9}, merit{Shape: 1, Fitness: 9, Defensive: true}, merit{Shape: 2, Fitness: 1}
	got := survivors(admission{Size: 3}, itself, []merit{{Shape: 1, Fitness: 8}, other, older}, []merit{equal})
	if !slices.Equal(got, []merit{older, other}) {
		t.Errorf("got %v", got)
	}
}

func TestTheHandicapLevelsTheKindsOnlySoFar(t *testing.T) {
	for paper, want := range map[float64]float64{145: 5, 100: 12, 153: -3, 190: -12} {
		if got := bonusFor([]merit{{Fitness: 150}, {Fitness: 140}, {Fitness: paper, Defensive: true}}, 12); got != want {
			t.Errorf("a paper of %v gets %v", paper, got)
		}
	}
}
