package loop

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/search"
	"github.com/evolve/evolve/sim"
)

// A child is clearly better if it gains 8 points on the whole sample, as a new leader does
// early in a run. The test fails if racing drops much more of them than it is known to.
func TestRacingKeepsMostClearlyBetterChildren(t *testing.T) {
	t.Parallel()
	run := startRun(t, "nano", nil, "hill.warriors="+testkit.Shared(t, "games/field/nano/train"))
	plan := must(run.SearchFor(t.Context(), run.inputs))
	list, r := fitness.NewList(run.Game, plan.Hill), rand.New(rand.NewPCG(1, 1))
	sample, player, operators := list.Sample(0, 640), list.NewPlayer(), plan.Codec.Operators()
	playWhole := func(warrior sim.Warrior) *fitness.Evidence {
		return must(player.Examine(t.Context(), sample, warrior))
	}
	var better, dropped, worse, spent int
	for range 100 {
		parent := plan.Codec.Random(r)
		known := playWhole(genome.Program(parent))
		if known.Rating.Score < 90 {
			continue // too easily beaten
		}
		baseline := list.NewBaseline(known, genome.Program(parent))
		for range 24 {
			child := operators[r.IntN(len(operators))].Apply(r, parent, parent)
			if child == nil {
				continue
			}
			gain := playWhole(genome.Program(child)).Rating.Fitness - known.Rating.Fitness
			for range 4 {
				var race fitness.Race
				terms := fitness.Terms{
					Bar: known.Rating.Fitness, Opening: plan.Opening, Caution: plan.Caution, Lead: search.Lead, TwinAt: 60, Turn: r.Float64(),
				}
				race.Begin(baseline, genome.Program(child), terms)
				if err := race.Run(t.Context(), player, math.MaxInt64, 0); err != nil {
					t.Fatal(err)
				}
				switch fate, _ := race.Fate(); {
				case gain >= 8 && fate == fitness.Finished:
					better++
				case gain >= 8:
					better, dropped = better+1, dropped+1
				case gain <= -8:
					worse, spent = worse+1, spent+race.Played()
				}
			}
		}
	}
	t.Logf("dropped %d of %d clearly better children; a clearly worse one cost %d of %d battles", dropped, better, spent/worse, list.Battles(sample))
	if better < 100 || dropped > better*2/5 || spent/worse > list.Battles(sample)/10 {
		t.Error("racing is too hasty, or too slow")
	}
}

func TestATargetNeedsAConfirmedScore(t *testing.T) {
	run := startRun(t, "nano", nil, "search.parts=")
	// A sample that flatters it gives an idler the highest score. It wins only where an opponent kills itself.
	idler := testkit.Assemble(t, run.Game, sim.Source{Text: "jmp 0"})
	champion := &search.Individual{Serial: 1, Warrior: idler, Rating: &fitness.Rating{Score: 300}}
	for target, want := range map[float64]bool{250: false, 1: true} {
		pacer := newPacer(configs.Stops{Target: &target}, run.evolution, counters{})
		if got := must(pacer.confirm(t.Context(), run.judge(), run.hill, champion)); got != want {
			t.Errorf("a target of %v is reached: %v", target, got)
		}
	}
}

func TestTimeBoundsGenerationZero(t *testing.T) {
	// That generation would take minutes.
	run := startRun(t, "robots", nil, "search.time=10ms", "search.founders=1000000", "search.children=1000000")
	if last := mustSearch(t, run); last.Champion != nil {
		t.Fatalf("generation %d finished", last.Generation)
	}
	if _, err := run.Finish(t.Context(), nil); err == nil || !strings.Contains(err.Error(), "no generation finished") {
		t.Errorf("got %v", err)
	}
}

func TestAutoFinishSamplesWhereExactWouldTakeLong(t *testing.T) {
	for _, c := range []struct {
		rules, hill string
		exact       bool
	}{{"nano", "nano", true}, {"94nop", "94nop", false}} {
		run := startRun(t, c.rules, nil, "hill.warriors="+testkit.Shared(t, "games/field/"+c.hill+"/train"), "search.parts=",
			"search.generations=0", "search.children=2", "hill.sparring=0", "fitness.first_battles=12")
		mustSearch(t, run)
		if exact := run.finisher(nil, run.scoringJobs(run.evolution.Hall()[0].Warrior)...).exact; exact != c.exact {
			t.Errorf("%s: exact is %v", c.rules, exact)
		}
	}
}
