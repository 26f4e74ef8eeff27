package robots

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/internal/world"
	"github.com/evolve/evolve/sim/robots/script"
)

func newGame(grid, ruleset string) (*Game, error) {
	return New(Rules{Ruleset: "r.toml", Maps: []string{"m.map"}, Cycles: 5, Length: 100}, files{"m.map": grid, "r.toml": ruleset}.read)
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	for part := range strings.SplitSeq(want, " ... ") {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}

func TestBadRules(t *testing.T) {
	for want, change := range map[string]func(*Rules){
		"cycles is 0":            func(r *Rules) { r.Cycles = 0 },
		"length is 10001":        func(r *Rules) { r.Length = 10_001 },
		"maps names 0 maps":      func(r *Rules) { r.Maps = nil },
		"ruleset cannot be read": func(r *Rules) { r.Ruleset = "gone.toml" },
		`maps names "yrad", which is neither a file nor a built-in map (canal, forge,`: func(r *Rules) { r.Maps = []string{"yrad"} },
	} {
		rules := Presets()["robots"]
		change(&rules)
		_, err := New(rules, files{}.read)
		wantError(t, err, want)
	}
}

func TestBadRulesets(t *testing.T) {
	for ruleset, want := range map[string]string{
		"\nhelth = 5":                          `r.toml:2:1: unknown key "helth" ... did you mean "health"?`,
		"[actions.kick]\n\ndamaje = 5":         `r.toml:3:1: unknown key "actions.kick.damaje" ... "actions.kick.damage"`,
		"[actions]\nlaser = { cost = 1 }":      `r.toml:2:1: unknown key "actions.laser" ... "actions.lazer"`,
		"[actions.heal]\ndamage = 5":           `r.toml:2:1: unknown key "actions.heal.damage"`,
		"[tiles.FL]\ncovr = 1":                 `r.toml:2:1: unknown key "tiles.FL.covr" ... "tiles.FL.cover"`,
		"[tiles.ice]":                          `r.toml:1:8: a tile's code is two capital letters`,
		"[tiles.IC]\ndug = 'XX'":               `r.toml:2:1: tiles.IC.dug is "XX", but must be one of`,
		"health = 0":                           "r.toml:1:1: health is 0, but must be from 1 to",
		"[actions.kick]\ncost = 1.5":           "r.toml:2:1: actions.kick.cost must be a whole number",
		"[actions.kick]\ncost = -1":            "r.toml:2:1: actions.kick.cost is -1, but must be from 0 to 100",
		"[actions.kick]\ncauses = 'fire'":      `r.toml:2:1: actions.kick.causes is "fire", but must be one of`,
		"[actions.kick]\ntiles = [[8, 0]]":     "r.toml:2:1: actions.kick.tiles holds [8 0]",
		"[actions.kick]\ntiles = [1, 0]":       "r.toml:2: ... actions.kick.tiles must be a list of [ahead, right] pairs",
		"[actions.kick]\npattern = 'beam'":     "r.toml:1:10: kick needs a range",
		"[actions.lazer]\npattern = 'area'":    "lazer needs tiles",
		"actions.kick.pattern = 'throw-point'": "belongs to grenade",
		"actions.grenade.range = 2":            "throw is 3, beyond the range of 2",
		"actions = 3":                          "r.toml:1:1: actions must be a table",
		"\n\nhealth = ":                        "r.toml:3:",
	} {
		_, err := newGame("A1 B1", ruleset)
		wantError(t, err, want)
	}
}

func TestARulesetChangesOnlyWhatItNames(t *testing.T) {
	checkScenes(t, []scene{
		{grid: "A1 B1 FL FL FL", ruleset: "[actions.kick]\r\ndamage = 50\r\n", script: "kick()", after: "A> FL FL FL B<", state: "A1 health 100 | B1 health 50"},
		{grid: "A1 B1 FL FL FL", ruleset: "actions = { kick = { damage = 50 } }", script: "kick() pistol()", state: "A1 health 100 | B1 health 43"},
		{grid: "A1 B1 B2", ruleset: "actions.sword_swing.tiles = [[2, 0]]", script: "sword_swing()", state: "A1 health 100 | B1 health 100; B2 health 87"},
		{grid: "A1 AC WL B1", ruleset: "tiles.AC = { name = 'acid', damage = 5 }", script: "dash()", after: "FL A> WL B<", log: "5 damage from acid"},
	})
	copied, err := newGame("A1 B1", DefaultRuleset())
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(defaultGame(t).ruleset, copied.ruleset, cmp.AllowUnexported(world.Action{}, world.Tile{})); diff != "" {
		t.Error(diff)
	}
}

func TestBadMaps(t *testing.T) {
	for grid, want := range map[string]string{
		"":                                  "m.map: the map needs spawns for two sides",
		"A1 A2":                             "m.map: the map needs spawns for two sides",
		"A1 FL\n\nFL XX":                    `m.map:3:4: unknown tile code "XX" ... DG FL LV PT TR WA WL`,
		"My map\nA1 B1":                     `m.map:1:1: unknown tile code "My" ... a comment starts with #`,
		"A1FLB1":                            "with spaces between",
		"A1 B5":                             `unknown tile code "B5" ... A1 to F4`,
		"A1 FL B1\nFL FL":                   "m.map:2: this row has 2 tiles, but the first has 3",
		"A1 B1\nFL A1":                      "m.map:2:4: the spawn A1 is already on line 1",
		"A1 B2":                             "m.map:1:4: there is a spawn B2, but no B1",
		"A1 B1" + strings.Repeat(" FL", 63): "m.map:1: the map is over the limit of 64 tiles a side",
		strings.Repeat("FL\n", 65):          "m.map:65: the map is over the limit of 64 tiles a side",
	} {
		_, err := newGame(grid, "")
		wantError(t, err, want)
	}
}

func TestMapsAsUsersSaveThem(t *testing.T) {
	for _, grid := range []string{"A1 WL\r\nFL B1\r\n", "# mine\r\ra1\twl // top\rfl\tb1", "\"A1\",\"WL\"\nFL;B1;\n\n", "| A1 | WL |\n| FL\u00a0| B1 |"} {
		game, err := newGame(grid, "")
		if err != nil {
			t.Fatal(err)
		}
		idle := assemble(t, game, "my_turn {}")
		if got := draw(game.Replay(idle, idle, 0).Frame()); got != "A> WL/FL B<" {
			t.Errorf("%q is read as %s", grid, got)
		}
	}
}

func TestBuiltinMaps(t *testing.T) {
	for name, starts := range map[string]int{"yard": 24, "pillars": 24, "canal": 24, "forge": 24, "squads": 12, "Ruins": 24} {
		game, err := New(Rules{Maps: []string{name}, Cycles: 1, Length: 100}, nil)
		if err != nil || game.Starts(nil, nil) != starts {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestUsesPerTurn(t *testing.T) {
	game := defaultGame(t)
	for action, want := range map[script.Builtin]int{script.Pistol: 3, script.MoveForward: 4, script.Bazooka: 1, script.Say: 100} {
		if got := game.UsesPerTurn(action); got != want {
			t.Errorf("%s: %d, not %d", action, got, want)
		}
	}
}

// busy uses every kind of action, so that a fuzzed map or ruleset is played on too.
const busy = `my_turn { dash() kick() jump() place_trap() move_forward() dig() grenade() bazooka() lazer() heal() turn() }`

func fuzzGame(t *testing.T, grid, ruleset string) {
	game, err := newGame(grid, ruleset)
	if err != nil {
		if _, ok := err.(*sim.Error); !ok { //nolint:errorlint // it must not be wrapped
			t.Fatalf("a fault without a file: %v", err)
		}
		return
	}
	warrior := assemble(t, game, busy)
	agree(t, game, game.NewArena().(*arena), warrior, warrior, game.Starts(nil, nil)-1)
}

func FuzzMap(f *testing.F) {
	f.Add("# a map\nA1 FL LV B2\nTR,wl,b1,C1\r\n")
	f.Fuzz(func(t *testing.T, grid string) { fuzzGame(t, grid, "") })
}

func FuzzRuleset(f *testing.F) {
	f.Add(harshRuleset)
	f.Add("[actions.jump]\nrange = 0\n[actions.kick]\ntiles = [[0, 0]]\nself_hit = true\n[tiles]\nFL = { becomes = 'WL', damage = 1 }")
	f.Fuzz(func(t *testing.T, ruleset string) { fuzzGame(t, "A1 FL LV B2\nTR WL B1 FL", ruleset) })
}

func FuzzScript(f *testing.F) {
	f.Add(busy)
	f.Add(`def f(n) { if (n > 0) { s = s + "a" return f(n - 1) } } my_turn { x = x + 1 repeat(x / 2) { turn(f(x)) pistol() } while (dash()) {} }`)
	game := harshGame(f)
	tuned, opponent := game.NewArena().(*arena), assemble(f, game, busy)
	f.Fuzz(func(t *testing.T, text string) {
		if warrior, _, err := game.Assemble(sim.Source{Text: text}, sim.Use{}); err == nil {
			whole, pruned := agree(t, game, tuned, warrior, opponent, 0), agree(t, game, tuned, game.Simplify(warrior), opponent, 0)
			if whole.Outcome != pruned.Outcome || whole.Margin != pruned.Margin {
				t.Fatal("pruning changed the result")
			}
		}
	})
}
