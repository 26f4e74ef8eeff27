package fitness

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/internal/testkit/toy"
	"github.com/evolve/evolve/sim"
)

func TestAHeatGivesEachFate(t *testing.T) {
	for _, objective := range []Objective{Score, Points} {
		judge, _ := toyJudge(2)
		hill, parent, better := toyHill(objective), toy.New(100, 160, 120), toy.New(101, 250, 250)
		guide := cardOf(t, judge, hill, Request{Warrior: parent, Sample: EveryStart})
		heat := Heat{Hill: hill, Pace: hill.Pace(nil, 8, 2)}
		for _, child := range []sim.Warrior{better, toy.New(100, 1, 1), toy.New(0, 0), toy.New(100, 120, 160)} {
			heat.Entries = append(heat.Entries, Entry{Warrior: child, Sample: EveryStart, Guide: guide, Parent: parent, Bar: guide.Fitness})
		}
		verdicts, err := judge.Runner.Race(t.Context(), heat)
		if err != nil {
			t.Fatal(err)
		}
		for i, want := range []Fate{Finished, Outrun, Doomed, Twin} {
			if verdicts[i].Fate != want {
				t.Errorf("%s: child %d is %v, want %v", objective, i, verdicts[i].Fate, want)
			}
		}
		if diff := cmp.Diff(cardOf(t, judge, hill, Request{Warrior: better, Sample: EveryStart}), verdicts[0].Card); diff != "" {
			t.Errorf("%s: a finisher's card is not its full one:\n%s", objective, diff)
		}
		if verdicts[1].Battles > guide.Battles/5 {
			t.Errorf("%s: a weak child played %d battles", objective, verdicts[1].Battles)
		}
	}
}

func TestBadHillsAndPoolsDoNotPanic(t *testing.T) {
	judge, _ := toyJudge(0)
	requests := []Request{{Warrior: toy.New(9), Sample: 2}}
	if _, err := judge.Cards(t.Context(), toyHill(Score), requests); err != nil {
		t.Errorf("a pool of no workers: %v", err)
	}
	for _, opponents := range [][]Opponent{nil, {{Weight: 1}}, {{Warrior: toy.New(1)}}} {
		if _, err := judge.Cards(t.Context(), NewHill(opponents, Score), requests); err == nil {
			t.Errorf("took the hill %v", opponents)
		}
	}
}
