package loop

import (
	"path/filepath"
	"testing"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// startRun stores a run of seed 1. Without a cluster it has two cores.
func startRun(t testing.TB, name string, cluster Cluster, settings ...string) *Run {
	t.Helper()
	return startRunIn(t, filepath.Join(t.TempDir(), "runs.db"), name, cluster, settings...)
}

func startRunIn(t testing.TB, db, name string, cluster Cluster, settings ...string) *Run {
	t.Helper()
	rules := must(setup.OpenRules(must(configs.ParseWith(sim.Source{}, name, append(settings, "search.seed=1")))))
	store := must(runs.Open(t.Context(), db, runs.Create))
	run := must(Start(t.Context(), store, rules, must(rules.Inputs(func(string) {})), "", Backend{Cores: 2, Cluster: cluster}))
	t.Cleanup(func() {
		run.Close()
		store.Close()
	})
	return run
}

func mustSearch(t testing.TB, run *Run) (last report.Progress) {
	t.Helper()
	if err := run.Search(t.Context(), func(progress report.Progress) { last = progress }); err != nil {
		t.Fatal(err)
	}
	return last
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
