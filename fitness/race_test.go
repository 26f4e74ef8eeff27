package fitness

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/evolve/evolve/internal/testkit/toy"
	"github.com/evolve/evolve/sim"
)

// toyList has ten opponents of unequal weight, the last of which plays a series.
func toyList(objective Objective) *List {
	var opponents []Opponent
	for i := range byte(9) {
		opponents = append(opponents, Opponent{Warrior: toy.New(60+10*i, 100), Weight: 1 + float64(i%3)})
	}
	opponents = append(opponents, Opponent{Warrior: toy.New(toy.SeriesByte, 0), Weight: 1})
	return NewList(new(toy.Game), NewHill(opponents, objective))
}

func playWhole(t *testing.T, l *List, s Sample, warrior sim.Warrior) *Evidence {
	t.Helper()
	evidence, err := l.NewPlayer().Examine(t.Context(), s, warrior)
	if err != nil {
		t.Fatal(err)
	}
	return evidence
}

func TestAWholeSampleGivesTheExactRating(t *testing.T) {
	for _, objective := range []Objective{Score, Points} {
		l, warrior := toyList(objective), toy.New(7, 200)
		ratings, err := Judge{Game: l.game, Runner: NewPool(l.game, 1)}.
			Rate(t.Context(), l.hill, []Request{{Warrior: warrior, Sample: EveryStart}})
		if err != nil {
			t.Fatal(err)
		}
		e := playWhole(t, l, l.Sample(123, 10*toy.Starts), warrior)
		rating := e.Rating
		rating.Matchups = l.Matchups(e, warrior)
		if diff := cmp.Diff(*ratings[0], rating, cmpopts.EquateApprox(0, 1e-9), cmpopts.IgnoreFields(Matchup{}, "Work")); diff != "" || !rating.Exact {
			t.Errorf("%s:\n%s", objective, diff)
		}
	}
}

func weightedList(opponents int, weight func(seat int) float64) *List {
	hill := make([]Opponent, opponents)
	for seat := range hill {
		hill[seat] = Opponent{Warrior: toy.New(byte(seat), byte(7*seat)), Weight: 1, RankWeight: weight(seat)}
	}
	return NewList(new(toy.Game), NewHill(hill, Recursive))
}

func TestASampleMeetsOpponentsAsOftenAsTheyWeigh(t *testing.T) {
	l, warrior := weightedList(30, func(seat int) float64 { return float64(seat % 3) }), toy.New(7, 200)
	for seat, matchup := range l.Matchups(playWhole(t, l, l.Sample(77, 600), warrior), warrior) {
		if matchup.Battles() != 20*(seat%3) {
			t.Errorf("seat %d has %d battles", seat, matchup.Battles())
		}
	}
	for first := range 12 {
		if e := playWhole(t, l, l.Sample(first, 7), warrior); e.Rating.Battles != 7 || e.Rating.Exact {
			t.Errorf("from %d on: %+v", first, e.Rating)
		}
	}
}

func TestSamplesAreFairToBothScores(t *testing.T) {
	const samples = 3000
	l, warrior := weightedList(30, func(seat int) float64 { return float64(1 + seat/10*2) }), toy.New(7, 60)
	exact, mean, ranked := playWhole(t, l, l.Sample(0, EveryStart), warrior).Rating, 0.0, 0.0
	for i := range samples {
		rating := playWhole(t, l, l.Sample(25*i, 25), warrior).Rating
		mean, ranked = mean+rating.Score/samples, ranked+rating.ObjectiveScore/samples
	}
	if gap := math.Abs(exact.Score - exact.ObjectiveScore); gap < 5 || math.Abs(mean-exact.Score) > gap/4 || math.Abs(ranked-exact.ObjectiveScore) > gap/4 {
		t.Errorf("samples give %.1f and %.1f, for %.1f and %.1f", mean, ranked, exact.Score, exact.ObjectiveScore)
	}
}

func TestASampleOfSeriesPlaysNoBattleTwice(t *testing.T) {
	l, warrior := toyList(Score), toy.New(toy.SeriesByte, 200)
	game := l.game.(*toy.Game)
	if e := playWhole(t, l, l.Sample(5, 300), warrior); game.Played.Load() != 300 || len(e.Outcomes) != 300 {
		t.Errorf("%d battles were played for %d entries", game.Played.Load(), len(e.Outcomes))
	}
}

// Playing the whole sample is racing's plain twin, and so is a race that is played ahead.
func TestRacingAgreesWithPlayingInFull(t *testing.T) {
	t.Run("with series", func(t *testing.T) { raceAndPlayInFull(t, toyList(Score)) })
	t.Run("without", func(t *testing.T) {
		raceAndPlayInFull(t, weightedList(30, func(seat int) float64 { return float64(seat % 3) }))
	})
}

func raceAndPlayInFull(t *testing.T, l *List) {
	parent, r := toy.New(100, 160, 160), rand.New(rand.NewPCG(1, 2))
	sample, player := l.Sample(50, 600), l.NewPlayer()
	known := playWhole(t, l, sample, parent)
	baseline, fates := l.NewBaseline(known, parent), map[Fate]int{}
	for range 150 {
		child := toy.New(byte(100+r.IntN(2)), byte(r.IntN(255)), byte(r.IntN(255)))
		terms := Terms{Bar: known.Rating.Fitness, Opening: 8, Caution: 0.5, TwinAt: 60, Turn: r.Float64()}
		var race, ahead Race
		race.Begin(baseline, child, terms)
		if err := race.Run(t.Context(), player, math.MaxInt64, 0); err != nil {
			t.Fatal(err)
		}
		ahead.Begin(baseline, child, terms)
		if err := l.Finish(t.Context(), NewPool(l.game, 1), &ahead); err != nil {
			t.Fatal(err)
		}
		fate, _ := race.Fate()
		if fates[fate]++; !bytes.Equal(race.Outcomes, ahead.Outcomes) {
			t.Fatalf("played ahead, a race took %d battles, not %d", ahead.Played(), race.Played())
		}
		if fate != Finished {
			continue
		}
		whole := playWhole(t, l, sample, child)
		if diff := cmp.Diff(whole, race.Evidence()); diff != "" || math.Abs(race.Hope()-whole.Rating.Fitness) > 1e-6 {
			t.Fatalf("a finisher of %v was estimated at %v:\n%s", whole.Rating.Fitness, race.Hope(), diff)
		}
	}
	if len(fates) != 3 {
		t.Errorf("the fates are %v", fates)
	}
}

func TestARacePlaysFewerOfTheDearBattles(t *testing.T) {
	l, parent := NewList(new(toy.Game), NewHill(toyList(Score).hill.Opponents[:9], Score)), toy.New(100, 100)
	known := playWhole(t, l, l.Sample(0, 1000), parent)
	known.Work[sim.Win] *= 100
	var race Race
	race.Begin(l.NewBaseline(known, parent), parent, Terms{})
	won := 0
	for number := range 100 {
		if known.result(race.entry(number)).Outcome == sim.Win {
			won++
		}
	}
	if won < 10 || won > 30 {
		t.Errorf("%d of the first 100 battles are dear ones, which are half of all", won)
	}
}

func TestARaceWastesNoRoundOfASeries(t *testing.T) {
	l, parent, child := toyList(Score), toy.New(toy.SeriesByte, 200), toy.New(toy.SeriesByte, 0, 0, 0)
	known, game := playWhole(t, l, l.Sample(0, 1000), parent), l.game.(*toy.Game)
	game.Played.Store(0)
	var race Race
	race.Begin(l.NewBaseline(known, parent), child, Terms{Bar: known.Rating.Fitness, Opening: 8, TwinAt: 1000, Turn: 0.37})
	if err := race.Run(t.Context(), l.NewPlayer(), math.MaxInt64, 0); err != nil {
		t.Fatal(err)
	}
	if fate, _ := race.Fate(); fate != Outrun || game.Played.Load() != int64(race.Played()) {
		t.Errorf("it ended as %s, on %d of the %d battles played", fate, race.Played(), game.Played.Load())
	}
}
