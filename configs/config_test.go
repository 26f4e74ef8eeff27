package configs

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/evolve/evolve/internal/setup/games"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

func parse(text string) (*Config, error) {
	return Parse(sim.Source{Name: "dir/c.toml", Text: text}, "")
}

func mustResolve(t *testing.T, text string) string {
	t.Helper()
	config, err := parse(text)
	if err != nil {
		t.Fatal(err)
	}
	resolved, err := config.Resolved()
	if err != nil {
		t.Fatal(err)
	}
	return resolved
}

func TestKeysAreLaidOverThePreset(t *testing.T) {
	config, err := parse("Rules = 94\r\n[Search]\r\ntime = '1h 30M'\r\nMODEL = 'Generational'\r\n[machine]\r\ncore_size = 800\r\n[hill]\r\nwarriors = ['a\\b']")
	if err != nil {
		t.Fatal(err)
	}
	machine := config.Machine.(*redcode.Rules)
	if config.Rules != "94" || machine.CoreSize != 800 || machine.Cycles != 80000 ||
		config.Search.Time.Duration != 90*time.Minute || config.Search.Model != "generational" {
		t.Errorf("got %+v with %+v", config, machine)
	}
	if got := config.Hill.Warriors; len(got) != 1 || config.Path(got[0]) != filepath.Join("dir", "a", "b") {
		t.Errorf("the hill is %q", got)
	}
}

func TestFaultsGiveTheirLine(t *testing.T) {
	for text, want := range map[string]string{
		"rules = 'nanno'":                           `:1:1: there are no rules named "nanno": did you mean nano?`,
		"\n[search]\ngeneratiens = 3":               ":3:1: unknown key \"search.generatiens\"\n    generatiens = 3\n    did you mean \"search.generations\"?",
		"seed = 3":                                  `did you mean "search.seed"?`,
		"[serach]\nseed = 3":                        `:1:2: unknown key "serach"`,
		"[machine]\nprocesses = 3":                  `:2:1: unknown key "machine.processes"`,
		"[search]\npopulation = 1_000_001":          ":2:1: population is 1,000,001, over the limit of 1,000,000",
		"search = { population = 0 }":               ":1:12: population is 0, but must be at least 1",
		"[search]\npopulation = 3\nislands = 4":     ":3:1: islands is 4, over the limit of 3",
		"[search]\npopulation = 'many'":             ":2:14: search.population must be a whole number",
		"[search]\ntime = 60":                       ":2:1: time must be in quotes",
		"[search]\ntime = 'soon'":                   `:2:8: "soon" is not a time`,
		"[search]\narchive_share = nan":             ":2:1: archive_share is NaN",
		"[fitness]\nobjective = 'wins'":             `:2:1: objective is "wins", but must be "score" or "points"`,
		"[hill]\nwarriors = 'bench'":                ":2:12: hill.warriors must be a list",
		"[hill]\nwarriors = []\njoin_every = 0":     ":3:1: a run with no hill needs champions",
		"[hill.weights]\n'a.red' = 1\n'b.red' = -1": ":3:1: weights.b.red is -1",
		"rules = nano":                              `with text in "straight quotes"`,
		"rules = koth":                              `with text in "straight quotes"`,
		"rules\u00a0= 'nano'":                       ":1:6: there is a no-break or other special space here (U+00A0)",
		"'é' =\u00a01":                              ":1:6: there is a no-break",
		"\u200brules = 'nano'":                      ":1:1: there is an invisible character here (U+200B)",
		"rules = “nano”":                            ":1:9: “ is a curly quote",
		"rules = \"nano”\n":                         "this line has a curly quote",
		"search.seed = –1":                          ":1:15: U+2013 '–' can stand only inside quotes",
		"# caf\xe9":                                 "save the file as UTF-8",
		`hill.warriors = ["C:\Users\me"]`:           "in single quotes",
		`hill.warriors = ["my\hill"]`:               "in single quotes",
		"[machine]\ncycles = 'many'":                ":2:1: machine.cycles must be a whole number",
		"machine = 3":                               ":1:1: machine must be a table",
		"core_size = 64":                            `did you mean "machine.core_size"?`,
		"[machine]\nseed = 3":                       `did you mean "search.seed"?`,
		"rules = ''":                                `:1:1: there are no rules named ""`,
		"[search]\nseed = 1\nseed = 2":              ":3:1: ",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestResolvedConfigsResolveToThemselves(t *testing.T) {
	for _, rules := range games.Names() {
		resolved := mustResolve(t, "rules = '"+rules+"'\nhill = { warriors = [], weights = { 'a.red' = 2 } }\nsearch = { time = '90s', seed = 0 }")
		if again := mustResolve(t, resolved); again != resolved {
			t.Errorf("%s became\n%s", resolved, again)
		}
	}
}

func TestCommentedConfigsShowEveryDefault(t *testing.T) {
	commentedKey := regexp.MustCompile(`(?m)^# (\w+ = )`)
	examples := regexp.MustCompile(`(?m)^(seed|time|generations|battles|target|stagnation|weights|operator_weights) = .*$`)
	for _, rules := range games.Names() {
		commented, err := Commented(rules)
		if err != nil {
			t.Fatal(err)
		}
		want := mustResolve(t, "rules = '"+rules+"'")
		uncommented := commentedKey.ReplaceAllString(commented, "$1")
		mustResolve(t, uncommented)
		if got := mustResolve(t, examples.ReplaceAllString(uncommented, "")); got != want || mustResolve(t, commented) != want {
			t.Errorf("%s: the comments give\n%s\nbut the defaults are\n%s", rules, got, want)
		}
		for _, key := range regexp.MustCompile(`(?m)^\w+ = `).FindAllString(want, -1) {
			if !strings.Contains(uncommented, "\n"+key) {
				t.Errorf("%s: %sis not shown", rules, key)
			}
		}
	}
}

func TestExampleFilesLoad(t *testing.T) {
	paths, _ := filepath.Glob("*.toml")
	if len(paths) == 0 {
		t.Fatal("no example files")
	}
	for _, path := range paths {
		if _, err := Parse(testkit.Source(t, path), ""); err != nil {
			t.Error(err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("rules = 'nano'\n[search]\nseed = 1\ntime = '1m'\n[machine]\ncore_size = 80")
	f.Add("hill = { warriors = ['a'], weights = { a = 1.5 } }\n[[fitness]]")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := parse(text); err == nil {
			mustResolve(t, mustResolve(t, text))
		}
	})
}

func TestAFarKeyGetsNoSuggestion(t *testing.T) {
	if _, err := parse("[search]\ndebug = true"); err == nil || strings.Contains(err.Error(), "did you mean") {
		t.Errorf("got %v", err)
	}
}
