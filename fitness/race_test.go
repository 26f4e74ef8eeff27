package fitness

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/internal/testkit/toy"
	"github.com/evolve/evolve/sim"
)

// heatOf races children against their parent's own fitness.
func heatOf(t *testing.T, hill *Hill, parent sim.Warrior, children ...sim.Warrior) Heat {
	t.Helper()
	judge, _ := toyJudge(1)
	guide := cardOf(t, judge, hill, Request{Warrior: parent, Sample: EveryStart})
	heat := Heat{Hill: hill, Pace: hill.Pace([]*Card{guide}, 8, 2)}
	for _, child := range children {
		heat.Entries = append(heat.Entries, Entry{Warrior: child, Sample: EveryStart, Guide: guide, Parent: parent, Bar: guide.Fitness})
	}
	return heat
}

func mustRace(t *testing.T, judge Judge, heat Heat) []Verdict {
	t.Helper()
	verdicts, err := judge.Runner.Race(t.Context(), heat)
	if err != nil {
		t.Fatal(err)
	}
	return verdicts
}

func randomChildren(count int) (children []sim.Warrior) {
	r := rand.New(rand.NewPCG(1, 2))
	for range count {
		children = append(children, toy.New(byte(100+r.IntN(2)), byte(r.IntN(255)), byte(r.IntN(255))))
	}
	return children
}

// Scoring in full is racing's plain twin.
func TestRacingAgreesWithScoringInFull(t *testing.T) {
	for _, objective := range []Objective{Score, Points} {
		judge, _ := toyJudge(2)
		hill := toyHill(objective)
		heat := heatOf(t, hill, toy.New(100, 160, 160), randomChildren(150)...)
		var clearlyBetter, missed, clearlyWorse, wasted int
		for i, verdict := range mustRace(t, judge, heat) {
			entry := heat.Entries[i]
			full := cardOf(t, judge, hill, Request{Warrior: entry.Warrior, Sample: EveryStart})
			if diff := cmp.Diff(full, verdict.Card); verdict.Fate == Finished && diff != "" {
				t.Fatalf("%s: a finisher's card is not its full one:\n%s", objective, diff)
			}
			switch gain := full.Score - entry.Guide.Score; {
			case gain > 8:
				if clearlyBetter++; verdict.Fate != Finished {
					missed++
				}
			case gain < -20:
				clearlyWorse++
				wasted += verdict.Battles
			}
		}
		if clearlyBetter < 10 || missed > clearlyBetter/5 {
			t.Errorf("%s: dropped %d of %d better children", objective, missed, clearlyBetter)
		}
		if clearlyWorse < 10 || wasted/clearlyWorse > 10*toy.Starts/5 {
			t.Errorf("%s: spent %d battles on %d worse children", objective, wasted, clearlyWorse)
		}
	}
}

func TestTheCacheChangesNoVerdict(t *testing.T) {
	heat := heatOf(t, toyHill(Score), toy.New(100, 160, 160), randomChildren(60)...)
	judge, game := toyJudge(3)
	cold := mustRace(t, judge, heat)
	game.Played.Store(0)
	if diff := cmp.Diff(cold, mustRace(t, judge, heat)); diff != "" {
		t.Errorf("warm:\n%s", diff)
	}
	// Two workers may have extended the parent's record at once, and one lost.
	single, game := toyJudge(1)
	if diff := cmp.Diff(cold, mustRace(t, single, heat)); diff != "" {
		t.Errorf("one worker:\n%s", diff)
	}
	game.Played.Store(0)
	if mustRace(t, single, heat); game.Played.Load() != 0 {
		t.Errorf("a repeated heat played %d battles", game.Played.Load())
	}

	// The cache now holds more than a smaller sample asks for.
	for i := range heat.Entries {
		heat.Entries[i].Sample = 24
	}
	fresh, _ := toyJudge(1)
	if diff := cmp.Diff(mustRace(t, fresh, heat), mustRace(t, single, heat)); diff != "" {
		t.Errorf("a smaller sample:\n%s", diff)
	}
}

func TestTheCacheIsBoundedAndKeepsWhatIsUsed(t *testing.T) {
	c := newCache(100_000)
	favourite := cacheKey{code: "favourite"}
	c.put(favourite, &record{})
	for i := range 10_000 {
		c.put(cacheKey{code: string(rune(i))}, &record{results: make([]sim.Result, 100)})
		if c.get(favourite) == nil {
			t.Fatal("forgot a record in use")
		}
	}
	if held := len(c.fresh) + len(c.stale); held > 110 {
		t.Errorf("holds %d records of 1 kB", held)
	}
}

func TestFates(t *testing.T) {
	judge, _ := toyJudge(1)
	heat := heatOf(t, toyHill(Score), toy.New(100, 160, 120), toy.New(0, 0), toy.New(100, 120, 160), toy.New(100, 1, 1))
	verdicts := mustRace(t, judge, heat)
	for i, want := range []Fate{Doomed, Twin, Outrun} {
		if verdicts[i].Fate != want || verdicts[i].Battles > 200 {
			t.Errorf("child %d is %v after %d battles, want %v", i, verdicts[i].Fate, verdicts[i].Battles, want)
		}
	}
	heat.KeepTwins = true
	if fate := mustRace(t, judge, heat)[1].Fate; fate != Finished {
		t.Errorf("a twin that is to be kept is %v", fate)
	}
}

func TestPacePrefersCheapAndTellingOpponents(t *testing.T) {
	hill := NewHill([]Opponent{{Warrior: toy.New(1), Weight: 1}, {Warrior: toy.New(2), Weight: 1}, {Warrior: toy.New(3), Weight: 1}}, Score)
	card := func(wins int) *Card {
		varying := Tally{Wins: wins, Losses: 10 - wins}
		return hill.Card([]Matchup{{Tally: Tally{Ties: 10}}, {Tally: varying, Work: 990}, {Tally: varying}})
	}
	pace := hill.Pace([]*Card{card(2), card(9)}, 8, 1)
	if !(pace.Leads[2] > pace.Leads[1] && pace.Leads[1] > pace.Leads[0]) {
		t.Errorf("leads are %v", pace.Leads)
	}
	if ratio := pace.Shares[2] / pace.Shares[1]; ratio < 9.9 || ratio > 10.1 {
		t.Errorf("an opponent 100 times as dear gets 1/%.1f of the battles", ratio)
	}
}
