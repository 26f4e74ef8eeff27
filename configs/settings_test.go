package configs

import (
	"errors"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/evolve/evolve/sim"
)

func TestSettingsActAsLinesOfTheFile(t *testing.T) {
	for _, c := range []struct{ file, settings, same string }{
		{"", "search.population=7", "search.population = 7"},
		{"search.population = 0", "Search.Population = 9|search.population=8", "search.population = 8"},
		{"", "search.islands=20", "search.islands = 20"},
		{"", "fitness.racing=false", "fitness.racing = false"},
		{"rules = 'tiny'", "rules=nano|machine.cycles=900", "rules = 'nano'\nmachine.cycles = 900"},
		{"rules = 94\nmachine.cycles = 900", "machine.pmars=0.9.2", "rules = 94\nmachine = {cycles = 900, pmars = '0.9.2'}"},
		{"", `search.time=90s|fitness.objective="score"`, "search.time = '90s'\nfitness.objective = 'score'"},
		{"", `hill.warriors=C:\my hill, old`, `hill.warriors = ['C:\my hill, old']`},
		{"", `hill.warriors=[a, b/*.red]|hill.validation=["c,d"]`, "hill = {warriors = ['a', 'b/*.red'], validation = ['c,d']}"},
		{"", "hill.warriors=", "hill.warriors = []"},
		{"hill.weights = {a = 3}", `hill.weights.Imp.red=2|hill.weights."B.red"=0.5`, "hill.weights = {a = 3, 'Imp.red' = 2, 'B.red' = 0.5}"},
		{"", "fitness.caution=.5|search.target=+150.|hill.weights.a=.25e1", "fitness.caution = 0.5\nsearch.target = 150\nhill.weights.a = 2.5"},
		{"", "search.seed=010|search.battles=1e+06|search.population=48.0", "search = {seed = 10, battles = 1_000_000, population = 48}"},
		{"", "search.seed=9007199254740993|search.battles=1_000|search.population=0x10", "search = {seed = 9007199254740993, battles = 1000, population = 16}"},
		{"", "fitness.caution='0.5'|fitness.racing=False|hill.skip_bad=1", "fitness = {caution = 0.5, racing = false}\nhill.skip_bad = true"},
		{"", "search={population=7}", "search.population = 7"},
	} {
		config, err := ParseWith(sim.Source{Name: "c.toml", Text: c.file}, "", strings.Split(c.settings, "|"))
		if err != nil {
			t.Errorf("%s: %v", c.settings, err)
			continue
		}
		if got, _ := config.Resolved(); got != mustResolve(t, c.same) {
			t.Errorf("%s gave\n%s\nwant\n%s", c.settings, got, mustResolve(t, c.same))
		}
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for setting, want := range map[string]string{
		"search.population":              "a setting is KEY=VALUE",
		"population=48":                  `unknown key "population": did you mean "search.population"?`,
		"machine.cor_size=80":            `unknown key "machine.cor_size": did you mean "machine.core_size"?`,
		"search.population=many":         "search.population must be a whole number",
		"search.population=4\nhill.x=[]": "search.population must be a whole number",
		"machine.cycles=1.5":             "machine.cycles must be a whole number",
		"fitness.caution=0,5":            "fitness.caution must be a number",
		"search.seed=1e17":               "search.seed must be a whole number",
		"search.population=0":            "population is 0, but must be at least 1",
		"search.time=60":                 `"60" is not a time`,
		"rules=nanno":                    "did you mean nano?",
		"hill.weights.a.red=0":           "weights.a.red is 0",
	} {
		_, err := ParseWith(sim.Source{Name: "c.toml", Text: "[search]\npopulation = 5"}, "", []string{setting})
		if fault, ok := errors.AsType[*SettingError](err); !ok || fault.Setting != setting || !strings.Contains(fault.Message, want) {
			t.Errorf("%q: got %v, want %q", setting, err, want)
		}
	}
}

func TestASettingsPathIsFromTheWorkingFolder(t *testing.T) {
	config, err := ParseWith(sim.Source{Name: "dir/c.toml", Text: "hill.warriors = ['a']"}, "", []string{"hill.validation=a"})
	if err != nil {
		t.Fatal(err)
	}
	here, _ := filepath.Abs("a")
	if file, set := config.Path(config.Hill.Warriors[0]), config.Path(config.Hill.Validation[0]); file != filepath.Join("dir", "a") || set != here {
		t.Errorf("the file's path is %s, and the setting's %s", file, set)
	}
}

func TestNanoNarrowsOnlyItsOwnIslands(t *testing.T) {
	for _, c := range []struct {
		file                string
		fromOneSeed, narrow bool
	}{
		{"", false, true},
		{"", true, false},
		{"search = {population = 30, islands = 10}", false, false},
		{"search = {population = 48, narrowing = true}", true, true},
	} {
		config, err := Parse(sim.Source{Name: "hill.toml", Text: c.file}, "nano")
		if err != nil {
			t.Fatal(err)
		}
		if c.fromOneSeed {
			config.BreedFromOneSeed()
		}
		if config.Search.Narrowing != c.narrow {
			t.Errorf("%+v: narrowing is %v", c, config.Search.Narrowing)
		}
	}
}

func TestTinyHasLargeIslandsOnlyFromSingleInstructions(t *testing.T) {
	type islands struct {
		population, budget int
		narrowing          bool
	}
	for settings, want := range map[string]islands{
		"search.seed=1":                          {6, 40_000, false},
		"search.parts=[]":                        {96, 300_000, true},
		"search.parts=[] search.budget=9":        {96, 9, true},
		"search.parts=[] search.islands=4":       {8, 40_000, false},
		"search.parts=[] search.narrowing=false": {6, 40_000, false},
	} {
		config, err := ParseWith(sim.Source{}, "tiny", strings.Fields(settings))
		if err != nil {
			t.Fatal(err)
		}
		if s := config.Search; (islands{s.Population, s.Budget, s.Narrowing}) != want {
			t.Errorf("%s gives %+v", settings, s.Settings)
		}
	}
}

func TestBreedingFromOneSeedIgnoresParts(t *testing.T) {
	var searches []Search
	for _, settings := range [][]string{nil, {"search.parts=[]"}} {
		config, err := ParseWith(sim.Source{}, "tiny", settings)
		if err != nil {
			t.Fatal(err)
		}
		config.BreedFromOneSeed()
		searches = append(searches, config.Search)
	}
	if !reflect.DeepEqual(searches[0], searches[1]) {
		t.Errorf("with parts it is %+v, and without %+v", searches[0], searches[1])
	}
}
