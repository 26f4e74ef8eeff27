package fitness

import (
	"context"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/internal/testkit/toy"
	"github.com/evolve/evolve/sim"
)

func TestExactRatingsPlayEveryStartOnce(t *testing.T) {
	hill, warrior := toyHill(), toy.New(7, 200)
	for _, workers := range []int{1, 3} {
		judge, _ := toyJudge(workers)
		rating, outcomes, err := judge.Outcomes(t.Context(), hill, warrior)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(rating, ratingOf(t, judge, hill, Request{Warrior: warrior, Sample: EveryStart})); diff != "" {
			t.Error(diff)
		}
		for seat, opponent := range hill.Opponents {
			if got, want := rating.Matchups[seat].Tally, plainTally(warrior, opponent.Warrior); got != want {
				t.Errorf("seat %d: got %v, want %v", seat, got, want)
			}
			for start, outcome := range outcomes[seat] {
				if outcome != toy.Outcome(warrior, opponent.Warrior, start) {
					t.Fatalf("seat %d, start %d: wrong outcome", seat, start)
				}
			}
		}
	}
}

func TestDeepeningPlaysOnlyWhatIsMissing(t *testing.T) {
	judge, game := toyJudge(2)
	hill, warrior := toyHill(), toy.New(7, 200)
	fresh := ratingOf(t, judge, hill, Request{Warrior: warrior, Sample: 40})
	known := ratingOf(t, judge, hill, Request{Warrior: warrior, Sample: 30})
	game.Played.Store(0)
	if diff := cmp.Diff(fresh, ratingOf(t, judge, hill, Request{Warrior: warrior, Sample: 40, Known: known})); diff != "" {
		t.Error(diff)
	}
	if got, want := game.Played.Load(), int64(9*10+40); got != want { // the series starts again
		t.Errorf("played %d battles, want %d", got, want)
	}
}

func TestRoundRobinAndStandings(t *testing.T) {
	judge, _ := toyJudge(2)
	warriors := []sim.Warrior{toy.New(1, 40), toy.New(2, 250), toy.New(3, 120)}
	pairings, err := judge.RoundRobin(t.Context(), warriors, EveryStart)
	if err != nil {
		t.Fatal(err)
	}
	for i, pair := range [][2]int{{0, 1}, {0, 2}, {1, 2}} {
		if p := pairings[i]; p.A != pair[0] || p.B != pair[1] || p.Tally != plainTally(warriors[p.A], warriors[p.B]) {
			t.Errorf("pairing %d is %+v", i, p)
		}
	}
	standings := Standings(3, pairings, Points)
	for place, want := range []Standing{{Warrior: 1, Points: 4}, {Warrior: 2, Points: 2}, {Warrior: 0}} {
		if got := standings[place]; got.Warrior != want.Warrior || got.Points != want.Points {
			t.Errorf("place %d is %+v", place+1, got)
		}
	}
	if want := (pairings[0].Score() + pairings[1].Score()) / 2; standings[2].Score != want {
		t.Errorf("the last scores %v, want %v", standings[2].Score, want)
	}
}

func TestCancelledWorkFails(t *testing.T) {
	judge, _ := toyJudge(2)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := judge.Pair(ctx, toy.New(1), toy.New(2)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
