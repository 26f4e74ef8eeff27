package robots

import (
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/script"
)

func TestAComparisonThatCanNeverHoldGetsAWarning(t *testing.T) {
	game := defaultGame(t)
	for condition, want := range map[string]string{
		`scan_tile(1,0) = "ennemi"`:               `can never hold: its left side is "ally", "empty", "enemy", "obstacle" or "out_of_bounds", and`,
		`"Enemy" != scan_tile(1,0)`:               "always holds",
		`seen = "ennemi"`:                         "can never hold",
		`get_tile_occupant_type(1,0) = "empty"`:   `"none"`,
		`get_tile_occupant_id(1,0) = "enemy"`:     `"enemy1"`,
		`get_tile_type(1,0) = "wall"`:             `"FL"`,
		`get_entity_team("me") = 1`:               `"A"`,
		`get_pos_x() = "3"`:                       "left side is a number",
		`is_tile_empty(1,0) = "true"`:             "0 or 1",
		`0 < get_pos_x() = 2`:                     "0 or 1",
		`scan_tile(1,0) > 0`:                      "needs numbers",
		`seen = "enemy" | seen = 0`:               "",
		`get_tile_type(1,0) = "out_of_bounds"`:    "",
		`scan_tile(1,0) = "ene" + "my"`:           "",
		`f(1) = "ennemi" | 1 = 0 | copy = "ally"`: "",
	} {
		source := `def f(seen) { return seen = "x" } my_turn { seen = scan_tile(1,0) copy = seen if (` + condition + `) { kick() } }`
		_, warnings, err := game.Assemble(sim.Source{Name: "a.robot", Text: source}, sim.Use{})
		if err != nil || len(warnings) != min(len(want), 1) || want != "" && (warnings[0].Line != 1 || !strings.Contains(warnings[0].Message, want)) {
			t.Errorf("%s: got %v and %v, want %q", condition, warnings, err, want)
		}
	}
}

func TestAnswersHoldAllThatTheGettersGive(t *testing.T) {
	game := defaultGame(t)
	w := game.newWorld()
	for _, place := range game.places {
		w.Reset(place, 0)
		w.Act(script.PlaceTrap, 0, 0)
		for _, getter := range []script.Builtin{script.ScanTile, script.GetTileType, script.GetTileOccupantType, script.GetTileOccupantID} {
			answers := game.ruleset.Answers(getter)
			for i := range 41 * 41 {
				if got := game.ruleset.Words[w.ReadTile(getter, i/41-20, i%41-20)]; !slices.Contains(answers, got) {
					t.Fatalf("%s gives %q, which is not among %q", getter, got, answers)
				}
			}
		}
	}
}
