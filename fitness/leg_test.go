package fitness

import (
	"bytes"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/internal/testkit/toy"
)

// runInLegs plays a race in steps of so many battles, cut into legs of that length.
func runInLegs(t *testing.T, l *List, race *Race, step, length int) {
	t.Helper()
	for !race.over {
		legs := race.Legs(step, length)
		shown := make([]Progress, len(legs))
		for i, leg := range legs {
			progress, err := leg.Play(t.Context(), l.NewPlayer(), race.baseline, race.warrior)
			if err != nil {
				t.Fatal(err)
			}
			shown[i] = *progress
		}
		if err := race.Join(legs, shown); err != nil {
			t.Fatal(err)
		}
	}
}

// A race on one core is the plain twin of one in legs.
func TestLegsGiveWhatOneCoreDoes(t *testing.T) {
	r, plain := rand.New(rand.NewPCG(1, 2)), weightedList(12, func(seat int) float64 { return float64(seat % 3) })
	fates := map[Fate]int{}
	for range 120 {
		l := []*List{plain, toyList(Score)}[r.IntN(2)]
		parent, sample := toy.New(100, 160, 160), l.Sample(50, []int{300, EveryStart}[r.IntN(2)])
		known := playWhole(t, l, sample, parent)
		child := toy.New([]byte{100, 101, toy.SeriesByte}[r.IntN(3)], byte(r.IntN(255)), byte(r.IntN(255)))
		terms := Terms{Bar: known.Rating.Fitness, Opening: 3, Caution: 0.5, TwinAt: 60, Turn: r.Float64()}
		var alone, inTurn, abreast Race
		for _, race := range []*Race{&alone, &inTurn, &abreast} {
			race.Begin(l.NewBaseline(known, parent), child, terms)
		}
		if err := alone.Run(t.Context(), l.NewPlayer(), math.MaxInt64, 0); err != nil {
			t.Fatal(err)
		}
		step := 1 + r.IntN(200)
		runInLegs(t, l, &inTurn, step, 10*toy.Starts)
		if fates[alone.fate]++; inTurn.fate != alone.fate || !bytes.Equal(inTurn.Outcomes, alone.Outcomes) {
			t.Fatalf("one leg at a time, it was %s after %d battles, not %s after %d", inTurn.fate, inTurn.Played(), alone.fate, alone.Played())
		}
		abreast.Terms = ToTheEnd
		runInLegs(t, l, &abreast, step, 1+r.IntN(40))
		if diff := cmp.Diff(playWhole(t, l, sample, child), abreast.Evidence()); diff != "" {
			t.Fatal(diff)
		}
	}
	if len(fates) != 3 {
		t.Errorf("the fates are %v", fates)
	}
}

func TestLegsOfAWholeSamplePlayNoSeriesTwice(t *testing.T) {
	l := toyList(Score)
	var race Race
	race.Begin(l.Blank(l.Sample(0, EveryStart)), toy.New(toy.SeriesByte, 200), ToTheEnd)
	runInLegs(t, l, &race, 50, 7)
	if played := l.game.(*toy.Game).Played.Load(); played != 10*toy.Starts {
		t.Errorf("%d battles were played for %d entries", played, 10*toy.Starts)
	}
}

func TestImpossibleProgressIsRefused(t *testing.T) {
	l := toyList(Score)
	for name, shown := range map[string]Progress{
		"outcome": {Outcomes: []byte{3}, Gains: Gains{Battles: 1}},
		"count":   {Outcomes: []byte{1}},
		"margins": {Outcomes: []byte{1}, Margins: []int16{1, 2}, Gains: Gains{Battles: 1}},
		"length":  {Outcomes: make([]byte, 101), Gains: Gains{Battles: 101}},
	} {
		var race Race
		race.Begin(l.Blank(l.Sample(0, 100)), toy.New(1), ToTheEnd)
		if race.Join(race.Legs(100, 100), []Progress{shown}) == nil || race.Resume(shown) == nil {
			t.Errorf("took a wrong %s", name)
		}
	}
}
