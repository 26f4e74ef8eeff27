package fitness

import (
	"context"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/internal/testkit/toy"
	"github.com/evolve/evolve/sim"
)

func TestExactCardsPlayEveryStartOnce(t *testing.T) {
	hill, warrior := toyHill(Score), toy.New(7, 200)
	for _, workers := range []int{1, 3} {
		judge, _ := toyJudge(workers)
		card, outcomes, err := judge.Outcomes(t.Context(), hill, warrior)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(card, cardOf(t, judge, hill, Request{Warrior: warrior, Sample: EveryStart})); diff != "" {
			t.Error(diff)
		}
		for seat, opponent := range hill.Opponents {
			if got, want := card.Matchups[seat].Tally, plainTally(warrior, opponent.Warrior); got != want {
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
	hill, warrior := toyHill(Score), toy.New(7, 200)
	fresh := cardOf(t, judge, hill, Request{Warrior: warrior, Sample: 40})
	known := cardOf(t, judge, hill, Request{Warrior: warrior, Sample: 30})
	game.Played.Store(0)
	if diff := cmp.Diff(fresh, cardOf(t, judge, hill, Request{Warrior: warrior, Sample: 40, Known: known})); diff != "" {
		t.Error(diff)
	}
	if got, want := game.Played.Load(), int64(9*10+40); got != want { // the series starts again
		t.Errorf("played %d battles, want %d", got, want)
	}
}

func TestPlayoffSeesThroughALuckySample(t *testing.T) {
	judge, _ := toyJudge(1)
	var field []Request
	for i, strength := range []byte{60, 70, 250, 80, 50} {
		field = append(field, Request{Warrior: toy.New(byte(i), strength, strength), Sample: 16})
	}
	if winner, err := judge.Playoff(t.Context(), toyHill(Score), field); winner != 2 || err != nil {
		t.Errorf("got %d, %v", winner, err)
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
