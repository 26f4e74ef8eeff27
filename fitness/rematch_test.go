package fitness

import (
	"math"
	"slices"
	"testing"

	"github.com/evolve/evolve/internal/testkit/toy"
)

func TestARematchFindsTheHardestAndNotTheUnluckiest(t *testing.T) {
	t.Parallel()
	var opponents []Opponent
	for i := range byte(250) {
		opponents = append(opponents, Opponent{Warrior: toy.New(i, i), Weight: 1})
	}
	opponents = append(opponents, Opponent{Warrior: toy.New(toy.SeriesByte, 255), Weight: 1})
	hill := NewHill(opponents, Score)
	judge, _ := toyJudge(1)
	// Each is summed over ten opponents and eight warriors.
	var lowestTruth, lowestShown, rematchedTruth, rematchedShown float64
	for first := range byte(8) {
		warrior := toy.New(first, 240)
		rating := ratingOf(t, judge, hill, Request{Warrior: warrior, Sample: 12})
		rematches, err := judge.Rematch(t.Context(), hill, warrior, rating)
		if err != nil || len(rematches) != 10 {
			t.Fatal(rematches, err)
		}
		seats := make([]int, len(opponents))
		for seat := range seats {
			seats[seat] = seat
		}
		slices.SortStableFunc(seats, func(a, b int) int { return rating.Matchups[a].Wins - rating.Matchups[b].Wins })
		for i, rematch := range rematches {
			lowestTruth += plainTally(warrior, opponents[seats[i]].Warrior).Score() / 80
			lowestShown += rating.Matchups[seats[i]].Score() / 80
			rematchedTruth += plainTally(warrior, opponents[rematch.Seat].Warrior).Score() / 80
			rematchedShown += rematch.Score() / 80
		}
	}
	if rematchedTruth >= lowestTruth || math.Abs(rematchedShown-rematchedTruth) > 6 || lowestShown > lowestTruth-30 {
		t.Errorf("the lowest show %.0f for a true %.0f, and the rematched %.0f for %.0f", lowestShown, lowestTruth, rematchedShown, rematchedTruth)
	}
	warrior := toy.New(1, 240)
	exact := ratingOf(t, judge, hill, Request{Warrior: warrior, Sample: EveryStart})
	if rematches, err := judge.Rematch(t.Context(), hill, warrior, exact); rematches != nil || err != nil {
		t.Errorf("an exact score has the rematches %v, %v", rematches, err)
	}
}

func TestTheIntervalOverOpponentsIsStudents(t *testing.T) {
	t.Parallel()
	opponents := []Opponent{{Weight: 2}, {Weight: 2}, {Weight: 2}}
	matchups := []Matchup{{Tally: Tally{Losses: 4}, Starts: 4}, {Tally: Tally{Wins: 2, Losses: 2}, Starts: 4}, {Tally: Tally{Wins: 4}, Starts: 4}}
	hill := NewHill(opponents, Score)
	// The scores are 0, 150 and 300, and the 97.5th percentile of t at 2 degrees of freedom is 4.303.
	if reach, known := hill.OpponentsInterval(hill.Rating(matchups)); !known || math.Abs(reach-4.303*150/math.Sqrt(3)) > 0.1 {
		t.Errorf("got %v, %v", reach, known)
	}
	hill = NewHill(opponents[:1], Score)
	if _, known := hill.OpponentsInterval(hill.Rating(matchups[:1])); known {
		t.Error("one opponent gives an interval")
	}
}

func TestOnlyAClearGapIsClearlyBehind(t *testing.T) {
	t.Parallel()
	hill := NewHill([]Opponent{{Weight: 1}}, Score)
	rating := func(wins, starts int) *Rating {
		return hill.Rating([]Matchup{{Tally: Tally{Wins: wins, Losses: 100 - wins}, Starts: starts}})
	}
	for _, c := range []struct {
		wins, starts int
		want         bool
	}{{45, 10_000, false}, {30, 10_000, true}, {59, 100, true}, {60, 100, false}} {
		if got := hill.ClearlyBehind(rating(c.wins, c.starts), rating(60, c.starts)); got != c.want {
			t.Errorf("%d wins against 60, in 100 of %d starts: %v", c.wins, c.starts, got)
		}
	}
}
