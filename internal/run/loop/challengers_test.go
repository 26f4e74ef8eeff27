package loop

import (
	"testing"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

func TestAChallengerHoldsTheChampionToHalfTheScore(t *testing.T) {
	t.Parallel()
	const header = ".name \"a\"\n.comment \"\"\n"
	// Both live on to the end, and the quicker loop lives last.
	champion := header + "st r1, 11\nst r1, 11\nl: live %0\nlive %0\nld %0, r2\nzjmp %:l\n"
	opponent := header + "st r1, 6\nl: live %0\nld %0, r2\nldi %0, %0, r3\nldi %0, %0, r3\nzjmp %:l\n"
	run := startRun(t, "vm42", nil)
	warrior := testkit.Assemble(t, run.Game, sim.Source{Text: champion})
	alone := func(w sim.Warrior) *fitness.Hill {
		return fitness.NewHill([]fitness.Opponent{{Warrior: w, Weight: 1}}, fitness.Score)
	}
	scoreAgainst := func(w sim.Warrior) float64 {
		return must(run.judge().Rate(t.Context(), alone(w), []fitness.Request{{Warrior: warrior, Sample: fitness.EveryStart}}))[0].Score
	}
	run.hill = alone(testkit.Assemble(t, run.Game, sim.Source{Text: opponent}))
	if score := scoreAgainst(run.hill.Opponents[0].Warrior); score != 300 {
		t.Fatalf("the champion scores only %v against the hill", score)
	}
	found := 0
	for _, challenger := range must(run.breedChallengers(t.Context(), warrior)) {
		if challenger == nil {
			continue
		}
		if found++; scoreAgainst(challenger) > 150 {
			t.Errorf("the champion scores %v against\n%s", scoreAgainst(challenger), run.Game.Print(challenger, sim.Header{}))
		}
	}
	if found == 0 {
		t.Error("there is no challenger")
	}
}
