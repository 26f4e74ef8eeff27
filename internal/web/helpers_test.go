package web

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/engine"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// A fixture is a store with a small run that has yet to search, and a server for it.
type fixture struct {
	*httptest.Server
	store *runs.Store
	run   *engine.Run
}

// newFixture uses the given warriors as the hill, or else the first two of the built-in one.
func newFixture(t *testing.T, rulesName string, hill map[string]string) fixture {
	t.Helper()
	dir, settings := t.TempDir(), "[search]\nseed = 1\nfounders = 24\ngenerations = 0\npopulation = 8\nchildren = 8\nislands = 1\n"
	for name, source := range hill {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(source), 0o666))
	}
	if hill != nil {
		settings += "[hill]\nwarriors = ['.']\n"
	}
	config, err := configs.Parse(sim.Source{Name: filepath.Join(dir, "hill.toml"), Text: settings}, rulesName)
	check(t, err)
	rules, err := engine.OpenRules(config)
	check(t, err)
	inputs, err := rules.Inputs(func(string) {})
	check(t, err)
	inputs.Opponents = inputs.Opponents[:min(len(inputs.Opponents), 2)]

	var f fixture
	f.store, err = runs.Open(t.Context(), filepath.Join(dir, "runs.db"), runs.Create)
	check(t, err)
	t.Cleanup(func() { f.store.Close() })
	f.run, err = engine.Start(t.Context(), f.store, rules, inputs, fitness.NewPool(rules.Game, 1))
	check(t, err)
	t.Cleanup(f.run.Close)
	f.Server = httptest.NewServer(newHandler(f.store, "evolve.test"))
	t.Cleanup(f.Close)
	return f
}

func (f fixture) searchTo(t *testing.T, generation int) {
	t.Helper()
	check(t, f.run.Resume(t.Context(), configs.Stops{Generations: &generation}))
	check(t, f.run.Search(t.Context(), func(engine.Progress) {}))
}

func (f fixture) finish(t *testing.T) {
	t.Helper()
	_, err := f.run.Crown(t.Context())
	check(t, err)
	check(t, f.run.SetStatus(t.Context(), runs.Finished))
}

func (f fixture) request(t *testing.T, method, host, path string) (status int, body string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, f.URL+path, nil)
	check(t, err)
	request.Host = host
	response, err := f.Client().Do(request)
	check(t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	check(t, err)
	return response.StatusCode, string(content)
}

func (f fixture) get(t *testing.T, path string) string {
	t.Helper()
	status, body := f.request(t, http.MethodGet, "", path)
	if status != http.StatusOK {
		t.Fatalf("%s: status %d\n%s", path, status, body)
	}
	return body
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
