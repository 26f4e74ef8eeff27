package loop

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

func redcodeFile(t *testing.T, source string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "w.red")
	if err := os.WriteFile(path, []byte(source), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func startCheapRun(t *testing.T, settings ...string) *Run {
	t.Helper()
	cheap := []string{"search.parts=", "hill.sparring=0", "search.founders=12", "search.children=12", "fitness.first_battles=24"}
	return startRun(t, "nano", nil, append(cheap, settings...)...)
}

func TestTheChampionIsNeverWorseThanASeed(t *testing.T) {
	t.Parallel()
	for _, objective := range []string{"score", "points"} {
		run := startCheapRun(t, "search.generations=0", "fitness.objective="+objective,
			"hill.warriors="+redcodeFile(t, "dat 0"), "search.start_from="+redcodeFile(t, "dat 1"))
		mustSearch(t, run)
		// The run is closed on a warrior that dies at once. The seed that wins every battle has no row.
		loser := testkit.Assemble(t, run.Game, sim.Source{Text: "dat 2"})
		rating := must(run.judge().Rate(t.Context(), run.hill, []fitness.Request{{Warrior: loser, Sample: 1}}))[0]
		birth := runs.Birth{Rated: runs.Rated{Serial: -9, Rating: rating}, Origin: "random", Code: loser.Code()}
		must(run.writer.StoreClosing(t.Context(), runs.Closing{Seed: &birth, Hill: runs.Exact{Rating: rating}}))
		winner := testkit.Assemble(t, run.Game, sim.Source{Text: "jmp 0, 17"})
		run.inputs.Seeds = append(run.inputs.Seeds, runs.Entrant{Role: runs.Start, Code: winner.Code()})

		champion := must(run.Finish(t.Context(), func(report.Scoring) {}))
		if champion.Code != winner.Code() || champion.Origin != "seed" || champion.Score != 300 || !champion.Exact {
			t.Errorf("by %s, the champion is %+v", objective, champion.Warrior)
		}
		if again := must(run.Finish(t.Context(), func(report.Scoring) {})); again.ID != champion.ID {
			t.Errorf("closed again, the champion is warrior %d and not %d", again.ID, champion.ID)
		}
	}
}

func TestDroppingThoseBehindFindsTheBestOfAllStarts(t *testing.T) {
	t.Parallel()
	run := startCheapRun(t)
	var field []sim.Warrior
	var requests []fitness.Request
	for _, opponent := range run.hill.Opponents[:6] {
		field, requests = append(field, opponent.Warrior), append(requests, fitness.Request{Warrior: opponent.Warrior, Sample: fitness.EveryStart})
	}
	ratings := must(run.judge().Rate(t.Context(), run.hill, requests))
	f := &finisher{judge: run.judge(), perSecond: 1, onProgress: func(report.Scoring) {}} // so it begins at one start
	best := must(f.best(t.Context(), run.hill, field, fitness.EveryStart))
	if got, want := ratings[slices.Index(field, best)], slices.MinFunc(ratings, fitness.Compare); got != want {
		t.Errorf("it chose a score of %.1f, and the best is %.1f", got.Score, want.Score)
	}
}

func TestMeasurementsAreTheirWarriorsScoresAndEndOnTheHeadline(t *testing.T) {
	t.Parallel()
	run := startCheapRun(t, "search.battles=8000", "hill.warriors="+redcodeFile(t, "mov 0, 1"), "hill.validation=@builtin")
	mustSearch(t, run)
	champion := must(run.Finish(t.Context(), func(report.Scoring) {}))
	points := must(run.store.Measurements(t.Context(), run.ID(), runs.Validation, math.MaxInt32))
	for _, point := range points {
		warrior := must(run.Game.Decode(must(run.store.Warrior(t.Context(), point.WarriorID)).Code))
		request := fitness.Request{Warrior: warrior, Sample: point.Battles / len(run.validation.Opponents)}
		rating := must(run.judge().Rate(t.Context(), run.validation, []fitness.Request{request}))[0]
		if point.Value != rating.Score || *point.Reach != run.validation.Interval(rating) || point.OpponentsReach == nil {
			t.Errorf("%+v, where those battles give %v", point, rating.Score)
		}
	}
	if last := points[len(points)-1]; !last.Closing || last.WarriorID != champion.ID || last.Value != champion.ValidationRating.Score {
		t.Errorf("it ends on %+v, and the champion scores %v", last, champion.ValidationRating.Score)
	}
}

func TestMeasuringTakesASmallShareAndMissesNoBudget(t *testing.T) {
	t.Parallel()
	const opponents, generation = 200, 250_000
	var c counters
	var played int64
	for leader := int64(1); leader < 4000; leader++ {
		crosses := runs.NextBudget(c.Battles) <= c.Battles+generation
		c.Battles += generation
		if sample := c.measurementDue(leader, opponents); sample > 0 {
			c.Measured, c.MeasuredAt, played = leader, c.Battles, played+int64(sample*opponents)
		} else if crosses {
			t.Errorf("nothing is measured at %d battles", c.Battles)
		}
		if played > c.Battles*3/100 {
			t.Fatalf("measuring has taken %d of %d battles", played, c.Battles)
		}
	}
}

func TestEachDesignsPartsAreStoredAndCounted(t *testing.T) {
	t.Parallel()
	run := startRun(t, "tiny", nil, "search.generations=1", "hill.sparring=0", "search.founders=12", "search.children=6", "machine.cycles=200",
		"fitness.first_battles=12", "storage.keep_extinct=true", "hill.warriors="+redcodeFile(t, "jmp 0"))
	mustSearch(t, run)
	ask := func(statement string) (words []string) {
		t.Helper()
		err := run.store.Query(t.Context(), statement, func(answer runs.Rowset) error {
			for row := range answer.Rows {
				words = append(words, fmt.Sprint(row[0]))
			}
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
		return words
	}
	leader := run.evolution.Hall()[0]
	var want []string
	for _, use := range leader.Warrior.(genome.Composite).Parts() {
		want = append(want, use.Part)
	}
	got := ask(`SELECT part FROM warrior_parts JOIN champions USING (warrior_id) ORDER BY position`)
	if len(got) == 0 || !strings.HasPrefix(got[0], "@builtin/") || !slices.Equal(got, want) {
		t.Errorf("the champion has %v, want %v", got, want)
	}
	const plain = `SELECT part || count(DISTINCT warrior_id) || ' ' || count(DISTINCT iif(warrior_id IN (SELECT warrior_id FROM famous), warrior_id, NULL))
		|| ' ' || (SELECT count(*) FROM generations WHERE champion_id IN (SELECT warrior_id FROM warrior_parts WHERE part = p.part))
		|| ' ' || max(warrior_id = (SELECT champion_id FROM runs)) FROM warrior_parts p GROUP BY part ORDER BY part`
	got = ask(`SELECT part || warriors || ' ' || in_hall_of_fame || ' ' || generations_led || ' ' || in_champion FROM part_success ORDER BY part`)
	if want := ask(plain); !slices.Equal(got, want) {
		t.Errorf("got %v\nwant %v", got, want)
	}
}
