package fitness

import (
	"math"
	"testing"

	"github.com/evolve/evolve/internal/testkit/toy"
)

func TestCardFollowsTheScoringRules(t *testing.T) {
	opponents := []Opponent{{Warrior: toy.New(1), Weight: 1}, {Warrior: toy.New(2), Weight: 1}, {Warrior: toy.New(3), Weight: 2}}
	matchups := []Matchup{
		{Tally: Tally{Wins: 6, Losses: 2, Ties: 2}, Starts: 10}, // 200, 2 points
		{Tally: Tally{Ties: 4}, Starts: 4},                      // 100, 1 point
		{Tally: Tally{Wins: 1, Losses: 4}, Starts: 5},           // 60, none
	}
	rating := NewHill(opponents, Score).Rating(matchups)
	if rating.Score != 105 || rating.Points != 3 || rating.Battles != 19 || !rating.Exact || rating.Sample != EveryStart {
		t.Errorf("got %+v", rating)
	}

	matchups[1].Cut = 1
	if rating := NewHill(opponents, Score).Rating(matchups); rating.Exact || rating.Sample != EveryStart {
		t.Errorf("a battle cut short: got %+v", rating)
	}
	matchups[1].Cut, matchups[0].Starts = 0, 12
	if rating := NewHill(opponents, Score).Rating(matchups); rating.Exact || rating.Sample != 10 {
		t.Errorf("a start not played: got %+v", rating)
	}
}

func TestSparringSelectsButDoesNotScore(t *testing.T) {
	opponents := []Opponent{{Warrior: toy.New(1), Weight: 1}, {Warrior: toy.New(2), Weight: 3, Sparring: true}}
	matchups := []Matchup{{Tally: Tally{Wins: 6, Losses: 2, Ties: 2}, Starts: 10}, {Tally: Tally{Wins: 5, Losses: 5}, Starts: 10}}
	ring, hill := NewHill(opponents, Score), NewHill(opponents[:1], Score)
	rating := ring.Rating(matchups)
	if rating.Score != 200 || rating.Points != 2 || rating.Battles != 10 || rating.Played() != 20 || math.Abs(rating.Fitness-(200+3*150)/4.0) > 1e-9 {
		t.Errorf("got %+v", rating)
	}
	matchups[0].Starts, matchups[1].Starts = 20, 20
	if ring.Interval(ring.Rating(matchups)) != hill.Interval(hill.Rating(matchups[:1])) {
		t.Error("a partner changed the score's interval")
	}
}

func TestObjectivesRankDifferently(t *testing.T) {
	opponents := []Opponent{{Warrior: toy.New(1), Weight: 1}, {Warrior: toy.New(2), Weight: 1}}
	steady := []Matchup{{Tally: Tally{Wins: 51, Losses: 49}}, {Tally: Tally{Wins: 51, Losses: 49}}}
	steadier := []Matchup{{Tally: Tally{Wins: 51, Losses: 49}}, {Tally: Tally{Wins: 10, Ties: 90}}}
	flashy := []Matchup{{Tally: Tally{Wins: 100}}, {Tally: Tally{Wins: 49, Losses: 51}}}
	if hill := NewHill(opponents, Score); Compare(hill.Rating(flashy), hill.Rating(steady)) >= 0 {
		t.Error("by score, the flashy warrior should lead")
	}
	hill := NewHill(opponents, Points)
	if Compare(hill.Rating(steady), hill.Rating(flashy)) >= 0 {
		t.Error("by points, the steady warrior should lead")
	}
	if Compare(hill.Rating(steadier), hill.Rating(steady)) >= 0 {
		t.Error("on equal points, the wider battle margin should lead")
	}
}

func TestIntervalCoversTheExactScore(t *testing.T) {
	judge, _ := toyJudge(1)
	hill, covered := toyHill(), 0
	for i := range byte(100) {
		warrior := toy.New(i+1, 150)
		sampled, exact := ratingOf(t, judge, hill, Request{Warrior: warrior, Sample: 20}), ratingOf(t, judge, hill, Request{Warrior: warrior, Sample: EveryStart})
		if reach := hill.Interval(sampled); reach > 25 {
			t.Fatalf("200 battles give an interval of %.1f", reach)
		} else if math.Abs(sampled.Score-exact.Score) <= reach {
			covered++
		}
		if hill.Interval(exact) != 0 {
			t.Fatal("an exact score has an interval")
		}
	}
	if covered < 88 {
		t.Errorf("95%% intervals covered %d of 100 scores", covered)
	}
}
