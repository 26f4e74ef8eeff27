package web

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/setup/games"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

func TestTheYardstickIsTheLatestHillAndEndsOnTheHeadline(t *testing.T) {
	f := newMovingFixture(t)
	page, err := loadRunPage(t.Context(), f.store, 1, 0, newSamplers(time.Hour))
	check(t, err)
	leaders, err := f.store.PastChampions(t.Context(), 1, 0, 1)
	check(t, err)
	for got, warrior := range map[runs.Score]runs.Warrior{page.Yardstick.First(): leaders[0].Warrior, page.Yardstick.Last(): page.Champion} {
		var tally fitness.Matchup
		for _, opponent := range slices.DeleteFunc(slices.Clone(page.Opponents), isOffHill) {
			stored, err := storedMatch(t.Context(), f.store, pairKey{1, warrior.ID, opponent.ID})
			check(t, err)
			for start := range stored.Starts {
				tally.Add([]sim.Result{sim.Finish(stored.Replay(start))})
			}
		}
		if math.Abs(tally.Score()-got.Value) > 1e-9 || tally.Battles() != got.Battles {
			t.Errorf("warrior %d scores %.1f in %d battles, and the page says %+v", warrior.ID, tally.Score(), tally.Battles(), got)
		}
	}
	if got := page.Yardstick.Last().Value; got != page.Champion.Score {
		t.Errorf("it ends at %v, under a headline of %v", got, page.Champion.Score)
	}
}

func TestALuckySampleIsNotRankedAboveASureScore(t *testing.T) {
	champion := runs.Warrior{ID: 1, Score: 200, Exact: true}
	hall := newHall(champion, []runs.Warrior{{ID: 2, Score: 300, Battles: 4}, {ID: 3, Score: 195, Battles: 2000}, champion}, 300)
	if hall[0].ID != 1 || !hall[0].IsChampion || hall[1].ID != 3 || hall[2].Low > 160 || hall[2].High != 300 || !hall[2].Unconfirmed || hall[1].Unconfirmed || len(hall) != 3 {
		t.Errorf("%+v", hall)
	}
}

func TestOmittedStepsAreCounted(t *testing.T) {
	steps := make([]runs.Step, 40)
	for i := range steps {
		if steps[i].ID, steps[i].Score = int64(i), float64(i*i%17); i > 0 {
			steps[i].Parent = &steps[i-1].Warrior
		}
	}
	next := int64(len(steps) - 1)
	for _, shown := range newAncestry(steps).Steps {
		if shown.ID != next {
			t.Fatalf("warrior %d stands where %d should", shown.ID, next)
		}
		next -= int64(1 + shown.Omitted)
	}
	if next != -1 {
		t.Errorf("it stops above warrior %d", next)
	}
}

func TestResultsFoldByGroupOrElseByResult(t *testing.T) {
	row := func(role runs.Role, group string, wins, losses int) matchup {
		return matchup{Opponent: runs.Entrant{Role: role, Group: group, Weight: 1}, Tally: fitness.Tally{Wins: wins, Losses: losses}, Exact: true}
	}
	for want, rows := range map[string][]matchup{
		"Hill: stones: beats 1 of 2, score 150.0, open | Hill: beats 1 of 1, score 300.0 | Validation: beats 0 of 1, score 0.0": {
			row(runs.Validation, "", 0, 1), row(runs.OnHill, "stones", 0, 1), row(runs.OnHill, "", 1, 0), row(runs.OnHill, "stones", 1, 0),
		},
		"Hill: those that beat it: 3 opponents, open": {
			row(runs.OnHill, "", 0, 1), row(runs.OnHill, "", 0, 1), row(runs.OnHill, "", 0, 1),
		},
		"Hill: those that beat it: 1 opponent, open | Hill: those that it beats: 1 opponent, open | Hill: no stored result: 2 opponents": {
			row(runs.OnHill, "", 0, 1), row(runs.OnHill, "", 1, 0), row(runs.OnHill, "", 0, 0), row(runs.OnHill, "", 0, 0),
		},
	} {
		var got []string
		for _, group := range groupMatchups(rows, 2) {
			got = append(got, fmt.Sprint(group.Name, ": ", group.Summary(), map[bool]string{true: ", open"}[group.Open]))
		}
		if diff := cmp.Diff(want, strings.Join(got, " | ")); diff != "" {
			t.Error(diff)
		}
	}
}

func TestAStripsScale(t *testing.T) {
	for rules, c := range map[string]struct{ warrior, want string }{
		"nano":   {"jmp 0", "offset 10@7 20@21 30@35 40@49 50@63 60@77 70@92"},
		"robots": {"my_turn {}", "map yard@0"},
		"vm42":   {`.name ""|.comment ""|live %1`, ""},
	} {
		_, lineUp := battleHandler(t, games.Spec{Rules: rules}, c.warrior, c.warrior)
		scale := newScale(lineUp)
		got := scale.Unit
		for _, label := range scale.Labels {
			got += fmt.Sprintf(" %s@%.0f", label.Text, label.Percent)
		}
		if !strings.HasPrefix(got, c.want) || c.want == "" && got != "" || rules == "robots" && len(scale.Labels) != 5 {
			t.Errorf("%s: %q", rules, got)
		}
	}
}

func TestThePagesSayWhatARunPlayed(t *testing.T) {
	hill := map[string]string{"imp.red": "mov.i 0, 1\n"}
	f := newFixture(t, "nano", hill, "start_from = ['imp.red']", "[hill.weights]", "'imp.red' = 2.5", "[machine]", "cycles = 700")
	f.searchTo(t, 0)
	for _, path := range []string{"/", "/run/1"} {
		page := f.get(t, path)
		for _, want := range []string{"imp.red × 2.5", "cycles 700"} {
			if !strings.Contains(page, want) {
				t.Errorf("%s does not say %q", path, want)
			}
		}
	}
	page, err := loadRunPage(t.Context(), f.store, 1, 0, newSamplers(0))
	check(t, err)
	page.Label, page.ChampionSeed = "first try", "imp.red"
	var html strings.Builder
	check(t, templates().ExecuteTemplate(&html, "run.html", page))
	var places []int
	for _, part := range []string{"Run 1: first try", "The champion is the seed <b>imp.red</b>, unchanged", `id="source"`, `id="results"`} {
		places = append(places, strings.Index(html.String(), part))
	}
	if places[0] < 0 || !slices.IsSorted(places) {
		t.Errorf("the label, the seed, the source and the results are at %v", places)
	}
}

func TestAChartOfOneGenerationShowsNoOther(t *testing.T) {
	history := []runs.Point{{Statistics: runs.Statistics{Best: 186, Mean: 184, SampleBattles: 9}, Diversity: 0.5}}
	closing := map[string][]runs.Measurement{"trained": {{Score: runs.Score{Value: 181}, Closing: true}}}
	for _, chart := range []chart{hallChart(history, nil, 300), scoreChart(closing, nil, 0, 300)} {
		if drawn := string(chart.Wide); !strings.Contains(drawn, ">0</text>") || strings.Contains(drawn, ">1</text>") {
			t.Errorf("the axis is not generation 0 alone:\n%s", drawn)
		}
	}
}

func TestADesignsReplayHasTheSourceOfItsRunsPage(t *testing.T) {
	f := newFixture(t, "tiny", map[string]string{"dead.red": "dat 0"}, "parts = ['@builtin']")
	f.searchTo(t, 0)
	account, err := report.ReadAccount(t.Context(), f.store, 1, 0, 1)
	check(t, err)
	m, err := storedMatch(t.Context(), f.store, pairKey{1, account.Subject.ID, account.Opponents[0].ID})
	check(t, err)
	if got := strings.Join(m.sides(0)[0].Source, "\n"); account.Subject.Genome == "" || got != account.File {
		t.Errorf("got\n%s\nwant the design\n%s", got, account.File)
	}
}
