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
		return merit{Shape: r.Uint64N(12), Fitness: 100 * r.Float64()}
	}
	for range 2000 {
		size := 1 + r.IntN(8)
		var members []merit
		for range r.IntN(10) {
			members = survivors(size, itself, members, []merit{draw()})
		}
		child := draw()
		after := survivors(size, itself, members, []merit{child})
		if slices.Contains(after, child) != (child.Fitness > barFor(child.Shape, size, members)) {
			t.Fatalf("with room for %d, %v has the bar %v among %v, and leaves %v", size, child, barFor(child.Shape, size, members), members, after)
		}
	}
}

func TestAnIslandKeepsTheBestOfEachShape(t *testing.T) {
	older, other := &merit{Shape: 1, Fitness: 9}, &merit{Shape: 2, Fitness: 1}
	got := survivors(3, func(m *merit) merit { return *m }, []*merit{{Shape: 1, Fitness: 8}, other, older}, []*merit{new(*older)})
	if !slices.Equal(got, []*merit{older, other}) {
		t.Errorf("got %v", got)
	}
}
