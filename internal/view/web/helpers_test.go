package web

import (
	"context"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/run/loop"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/internal/setup/collection"
	"github.com/evolve/evolve/internal/setup/games"
	"github.com/evolve/evolve/internal/view/playback"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// A fixture is a store with a small run that has yet to search, and a server for it.
type fixture struct {
	*httptest.Server
	store *runs.Store
	run   *loop.Run
	rules *setup.Rules
}

// newFixture uses the given warriors as the hill, or else the first two of the built-in one.
// Further lines of the config come after those of its [search]. They may replace the cheap defaults below.
func newFixture(t *testing.T, rulesName string, hill map[string]string, more ...string) fixture {
	t.Helper()
	dir, settings := t.TempDir(), "[search]\nseed = 1\ngenerations = 0\npopulation = 8\nislands = 1\n"
	for name, source := range hill {
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(source), 0o666))
	}
	settings += strings.Join(more, "\n") + "\n"
	if hill != nil {
		settings += "[hill]\nwarriors = ['.']\n"
	}
	cheap := []string{"hill.sparring=0", "fitness.first_battles=24"}
	for key, value := range map[string]string{"parts": "[]", "founders": "24", "children": "8"} {
		if !strings.Contains(settings, key+" =") {
			cheap = append(cheap, "search."+key+"="+value)
		}
	}
	config, err := configs.ParseWith(sim.Source{Name: filepath.Join(dir, "hill.toml"), Text: settings}, rulesName, cheap)
	check(t, err)
	rules, err := setup.OpenRules(config)
	check(t, err)
	inputs, err := rules.Inputs(func(string) {})
	check(t, err)
	inputs.Opponents = inputs.Opponents[:min(len(inputs.Opponents), 2)]

	f := fixture{rules: rules}
	f.store, err = runs.Open(t.Context(), filepath.Join(dir, "runs.db"), runs.Create)
	check(t, err)
	t.Cleanup(func() { f.store.Close() })
	f.run, err = loop.Start(t.Context(), f.store, rules, inputs, "", loop.Backend{Cores: 1})
	check(t, err)
	t.Cleanup(f.run.Close)
	f.Server = httptest.NewServer(newHandler(f.store, "evolve.test", time.Hour)) // so that no page is cut short
	t.Cleanup(f.Close)
	return f
}

// newIdlerFixture has a run on nano in which warrior 1 sits still, and all others descend from it.
func newIdlerFixture(t *testing.T, hill map[string]string) fixture {
	files := maps.Clone(hill)
	files["idler.txt"] = "jmp 0" // whose ending keeps it off the hill
	return newFixture(t, "nano", files, "start_from = ['idler.txt']", "founders = 0", "random_share = 0.0", "children = 60")
}

// newMovingFixture has played to generation 8 on a hill of its own champions, which moves every other generation.
func newMovingFixture(t *testing.T) fixture {
	f := newFixture(t, "nano", nil, "children = 40", "[hill]", "warriors = []", "join_every = 2", "champions = 3")
	f.searchTo(t, 8)
	f.finish(t)
	return f
}

// reclaim takes up a run that was closed, as evolve resume does.
func (f *fixture) reclaim(t *testing.T) {
	t.Helper()
	run, err := loop.Claim(t.Context(), f.store, 1, f.rules, loop.Backend{Cores: 1})
	check(t, err)
	t.Cleanup(run.Close)
	f.run = run
}

// battleHandler serves sources as evolve watch -browser does. They are named a, b and so on, and "|" parts their lines.
func battleHandler(t *testing.T, spec games.Spec, texts ...string) (http.Handler, playback.LineUp) {
	t.Helper()
	game, err := spec.Open()
	check(t, err)
	var loaded []collection.File
	for i, text := range texts {
		source := sim.Source{Name: string(rune('a' + i)), Text: strings.ReplaceAll(text, "|", "\n")}
		loaded = append(loaded, collection.File{Entry: collection.Entry{RosterName: source.Name}, Source: source})
	}
	files, err := playback.WatchFiles(game, sim.Use{}, loaded)
	check(t, err)
	return newWatchHandler(files, "evolve.test"), files.Latest().LineUp
}

// newBattleHandler serves a line-up as it is given, so that a test can see how its replays are opened.
func newBattleHandler(lineUp playback.LineUp, warriors []playback.Warrior, name string) http.Handler {
	routes := http.NewServeMux()
	newReplays(func(context.Context, pairKey) (match, error) {
		return match{lineUp, func(int) []playback.Warrior { return warriors }, nil}, nil
	}).addRoutes(routes)
	return guard(routes, name)
}

func serveForTest(t *testing.T, handler http.Handler) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func (f fixture) searchTo(t *testing.T, generation int) {
	t.Helper()
	f.run.Config.Search.Stops = configs.Stops{Generations: &generation}
	check(t, f.run.Resume(t.Context()))
	check(t, f.run.Search(t.Context(), func(report.Progress) {}))
}

func (f fixture) finish(t *testing.T) {
	t.Helper()
	_, err := f.run.Finish(t.Context(), func(report.Scoring) {})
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
