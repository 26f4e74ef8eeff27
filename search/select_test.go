package search

import (
	"slices"
	"testing"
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
		got := admit(plan, len(c.members), c.members, c.children, func(fitness float64) float64 { return fitness })
		if !slices.Equal(got, c.want) {
			t.Errorf("elitism %d, members %v, children %v: got %v, want %v", c.elitism, c.members, c.children, got, c.want)
		}
	}
}
