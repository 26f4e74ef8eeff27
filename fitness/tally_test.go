package fitness

import (
	"math"
	"slices"
	"testing"

	"github.com/evolve/evolve/sim"
)

func TestAMeleeIsWorthItsAward(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		survivors    int
		sole         bool
		outcome      sim.Outcome
		score, value float64
	}{
		{1, false, sim.Win, 9900, 300},
		{2, false, sim.Tie, 4900, 300 * 49.0 / 99},
		{10, false, sim.Tie, 900, 300 * 9.0 / 99},
		{0, false, sim.Loss, 0, 0},
		{1, true, sim.Win, 100, 300},
		{2, true, sim.Tie, 0, 6},
		{10, true, sim.Tie, 0, 1.2},
		{0, true, sim.Loss, 0, 0},
	} {
		results := []sim.Result{{Outcome: c.outcome, Margin: sim.Award{Players: 10, Survivors: c.survivors, SoleOnly: c.sole}.Margin()}}
		var matchup Matchup
		matchup.Add(results)
		if matchup.Score() != c.score || math.Abs(Score.Value(matchup)-c.value) > 0.05 {
			t.Errorf("%+v: the score is %v, and the value %v", c, matchup.Score(), Score.Value(matchup))
		}
		if sent, err := unpackResults(packResults(results)); err != nil || !slices.Equal(sent, results) {
			t.Errorf("%+v: a worker's answer became %v (%v)", c, sent, err)
		}
	}
}
