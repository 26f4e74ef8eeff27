package evolve_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve"
	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/runs"
)

func smallRun(t *testing.T, settings ...string) *evolve.Config {
	t.Helper()
	config, err := evolve.Default("nano", append([]string{
		"search.seed=1", "search.generations=6", "search.children=40", "search.parts=", "search.founders=8", "search.generator_every=2",
		"fitness.first_battles=24", "hill.sparring=0",
	}, settings...)...)
	if err != nil {
		t.Fatal(err)
	}
	return config
}

func newDB(t *testing.T) string { return filepath.Join(t.TempDir(), "runs.db") }

func operators(t *testing.T, db string) map[string]runs.Operator {
	t.Helper()
	store, err := runs.Open(t.Context(), db, runs.Read)
	if err != nil {
		t.Fatal(err)
	}
	defer store.Close()
	all, err := store.Operators(t.Context(), 1)
	if err != nil {
		t.Fatal(err)
	}
	byName := map[string]runs.Operator{}
	for _, operator := range all {
		byName[operator.Name] = operator
	}
	return byName
}

const exampleGenerator = "python3 examples/generator/renumber.py"

func TestAStoppedRunResumesToTheSameEnd(t *testing.T) {
	t.Parallel()
	options := evolve.Options{DB: newDB(t), Label: "trial", Generator: exampleGenerator, Operators: []evolve.Operator{{
		Name: "shift", Weight: 20, Mutate: func(r *rand.Rand, source string) string {
			return strings.TrimSpace(source) + []string{"+1", "+7", "*3", " nonsense"}[r.IntN(4)]
		},
	}}}
	config := smallRun(t)
	want, err := evolve.Run(t.Context(), config, options)
	if err != nil || !want.Exact || want.Label != "trial" {
		t.Fatalf("%v: %+v", err, want)
	}
	used := operators(t, options.DB)
	if used["shift"].Candidates == 0 || used["generator"].Candidates != 24 {
		t.Errorf("the operators did %+v", used)
	}
	if rating, err := evolve.Score(t.Context(), config, want.Source, 0, options); err != nil || !cmp.Equal(rating, want.Rating) {
		t.Errorf("the champion's source scores %+v, not %+v: %v", rating, want.Rating, err)
	}

	for _, stopAt := range []int{2, 3} { // with the generator idle, and with a request out
		ctx, stop := context.WithCancel(t.Context())
		options.DB, options.OnProgress = newDB(t), func(p evolve.Progress) {
			if p.Generation == stopAt {
				stop()
			}
		}
		stopped, err := evolve.Run(ctx, config, options)
		if stop(); !errors.Is(err, context.Canceled) || stopped.Run != 1 {
			t.Fatalf("the stopped run gave %+v, %v", stopped, err)
		}
		got, err := evolve.Resume(t.Context(), 0, options)
		if diff := cmp.Diff(want, got) + cmp.Diff(used, operators(t, options.DB)); err != nil || diff != "" {
			t.Errorf("stopped at %d: %v\n%s", stopAt, err, diff)
		}
	}
}

func TestABadGeneratorIsNamedAndLosesNothing(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]string{
		"echo oops >&2; exit 3":         "ended without answering (exit status 3)\nIts standard error ended with:\noops",
		"sleep 600":                     "no answer within the generator_timeout of 10ms",
		"cat /dev/zero":                 "over the limit of 8 MiB",
		`printf 'hi\033[2J\n'; cat >&2`: `is not {"children"`,
		"yes {}":                        `is not {"children"`,
	} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			options, config := evolve.Options{DB: newDB(t), Generator: command}, smallRun(t)
			if strings.HasPrefix(command, "sleep") { // the others have minutes, which a busy machine may need
				config = smallRun(t, "search.generator_timeout=10ms")
			}
			_, err := evolve.Run(t.Context(), config, options)
			if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\033") {
				t.Errorf("got %v", err)
			}
			options.Generator, options.Stops = "", configs.Stops{Generations: new(2)}
			if _, err := evolve.Resume(t.Context(), 0, options); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestChildrenThatDoNotAssembleAreCountedAndPassedOver(t *testing.T) {
	t.Parallel()
	var notices []string
	options := evolve.Options{
		DB: newDB(t), OnNotice: func(message string) { notices = append(notices, message) },
		Generator: `while read -r line; do echo '{"children":[{"source":"muv 0,1"},{"source":""},{"source":"mov 0,1","parents":[99999]},{"source":"mov 0,1"}]}'; done`,
	}
	if _, err := evolve.Run(t.Context(), smallRun(t), options); err != nil {
		t.Fatal(err)
	}
	if got := operators(t, options.DB)["generator"].Candidates; got != 12 || len(notices) != 3 || !strings.Contains(notices[0], "muv") {
		t.Errorf("%d candidates, and the notices %q", got, notices)
	}
}

func TestBadSettingsAreErrors(t *testing.T) {
	t.Parallel()
	config := smallRun(t)
	config.Search.HallOfFame = 0
	for want, run := range map[string]func(evolve.Options) (evolve.Result, error){
		"hall_of_fame": func(o evolve.Options) (evolve.Result, error) { return evolve.Run(t.Context(), config, o) },
		"must come":    func(o evolve.Options) (evolve.Result, error) { return evolve.Run(t.Context(), new(evolve.Config), o) },
		`"mine" needs`: func(o evolve.Options) (evolve.Result, error) {
			o.Operators = []evolve.Operator{{Name: "mine"}}
			return evolve.Run(t.Context(), smallRun(t), o)
		},
	} {
		if _, err := run(evolve.Options{DB: newDB(t)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v", want, err)
		}
	}
}

func TestAnIntervalStaysWithinThePossibleScores(t *testing.T) {
	t.Parallel()
	config, err := evolve.Default("nano")
	if err != nil {
		t.Fatal(err)
	}
	rating, err := evolve.Score(t.Context(), config, "dat 0", 2, evolve.Options{})
	if err != nil || rating.Interval[0] != 0 || rating.Interval[1] <= rating.Score {
		t.Errorf("got %v round %v, and %v", rating.Interval, rating.Score, err)
	}
}
