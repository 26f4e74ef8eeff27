package terminal

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/report"
)

func TestOnlyTellingResultsNameTheHardest(t *testing.T) {
	t.Parallel()
	results := func(battles int, whole bool) (all []report.OpponentResult) {
		for i := range 30 {
			all = append(all, report.OpponentResult{Opponent: fmt.Sprint(i, ".red"), Weight: 1, Whole: whole, Tally: fitness.Tally{Wins: i, Losses: battles - i}})
		}
		return all
	}
	rematched := results(40, false)
	rematched[7].Rematch = fitness.Tally{Wins: 11, Losses: 89}
	for _, c := range []struct {
		results []report.OpponentResult
		rows    int
		want    string
	}{
		{results(40, true), 20, "The 20 hardest of 30"},
		{results(100, false), 20, "The 20 hardest of 30"},
		{results(40, false), 0, "too small to tell the hardest of 30"},
		{rematched, 1, "7.red 11 89"},
		{slices.Clone(rematched[:fitness.LongHill]), fitness.LongHill, "7.red 7 33"},
	} {
		var out strings.Builder
		opponentTable(&out, c.results, fitness.LongHill, "-all")
		if got := strings.Join(strings.Fields(out.String()), " "); strings.Count(got, ".red") != c.rows || !strings.Contains(got, c.want) {
			t.Errorf("want %d rows and %q, got\n%s", c.rows, c.want, &out)
		}
	}
}

func TestAResumedRunHasNoRatesAtFirst(t *testing.T) {
	t.Parallel()
	state := report.Progress{Generation: 7, Champion: &fitness.Rating{Score: 150}, Left: -1}
	if got := new(Progress).describe(state); got != "gen 7  best 150.0 sampled" {
		t.Errorf("got %q", got)
	}
}
