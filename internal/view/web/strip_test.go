package web

import (
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/sim"
)

func TestStrips(t *testing.T) {
	for outcomes, want := range map[string]strip{
		"WL.T": {Columns: 2, Marks: []mark{
			{0, 0, 50, sim.Win, 0, "0: a win"}, {0, 50, 50, sim.Loss, 1, "1: a loss"}, {1, 50, 50, sim.Tie, 3, "3: a tie"},
		}},
		"WWLW..T.": {Columns: 2, Stacked: true, Marks: []mark{
			{0, 0, 25, sim.Loss, 2, "2: a loss, as in 1 of 4 near it"},
			{0, 25, 75, sim.Win, 0, "0: a win, as in 3 of 4 near it"},
			{1, 0, 100, sim.Tie, 6, "6: a tie, as in 1 of 1 near it"},
		}},
		"........": {Columns: 2, Stacked: true},
	} {
		if diff := cmp.Diff(want, newStrip([]byte(outcomes), 2, strconv.Itoa)); diff != "" {
			t.Errorf("%s: %s", outcomes, diff)
		}
	}
}
