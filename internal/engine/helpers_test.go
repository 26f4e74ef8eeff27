package engine

import (
	"path/filepath"
	"testing"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// startRun stores a run of seed 1. Without a backend it has two cores.
func startRun(t testing.TB, name string, backend func(*Rules) Backend, settings ...string) *Run {
	t.Helper()
	return startRunIn(t, filepath.Join(t.TempDir(), "runs.db"), name, backend, settings...)
}

func startRunIn(t testing.TB, db, name string, backend func(*Rules) Backend, settings ...string) *Run {
	t.Helper()
	rules := must(OpenRules(must(configs.ParseWith(sim.Source{}, name, append(settings, "search.seed=1")))))
	if backend == nil {
		backend = func(r *Rules) Backend { return r.Local(2) }
	}
	store := must(runs.Open(t.Context(), db, runs.Create))
	run := must(Start(t.Context(), store, rules, must(rules.Inputs(func(string) {})), "", backend(rules)))
	t.Cleanup(func() {
		run.Close()
		store.Close()
	})
	return run
}

func mustSearch(t testing.TB, run *Run) (last Progress) {
	t.Helper()
	if err := run.Search(t.Context(), func(progress Progress) { last = progress }); err != nil {
		t.Fatal(err)
	}
	return last
}
