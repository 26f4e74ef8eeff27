package robots

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/script"
)

// A scene is the first turns of a battle. A's robots run the script on their first turn.
type scene struct {
	grid, script string
	// after is the map afterwards, with each robot as its letter and where it faces.
	after string
	// state is each side's status, and log is part of some line.
	state, log     string
	enemy, ruleset string
	ticks          int // 1 by default
}

func (s scene) play(t *testing.T) sim.Frame {
	t.Helper()
	game := gameOn(t, s.grid, s.ruleset)
	once := func(body string) sim.Warrior {
		return assemble(t, game, "my_turn { turns = turns + 1 if (turns = 1) {"+body+"} }")
	}
	a, b := once(s.script), once(s.enemy)
	agree(t, game, game.NewArena().(*arena), a, b, 0)
	replay := game.Replay(a, b, 0)
	for range max(1, s.ticks) {
		replay.Step()
	}
	return replay.Frame()
}

func draw(frame sim.Frame) string {
	var rows []string
	for row := range slices.Chunk(frame.Glyphs, frame.Columns) {
		rows = append(rows, strings.Join(row, " "))
	}
	return strings.Join(rows, "/")
}

func transcript(frame sim.Frame) string {
	var lines strings.Builder
	for _, event := range frame.Log {
		fmt.Fprintf(&lines, "%s %s\n", event.Kind, event.Text)
	}
	return lines.String()
}

func checkScenes(t *testing.T, scenes []scene) {
	t.Helper()
	for _, s := range scenes {
		t.Run(s.script, func(t *testing.T) {
			frame := s.play(t)
			if got := draw(frame); s.after != "" && got != s.after {
				t.Errorf("the map is %s, not %s", got, s.after)
			}
			if got := frame.Sides[0].Status + " | " + frame.Sides[1].Status; s.state != "" && got != s.state {
				t.Errorf("the state is %q, not %q", got, s.state)
			}
			if got := transcript(frame); !strings.Contains(got, s.log) {
				t.Errorf("the log lacks %q:\n%s", s.log, got)
			}
		})
	}
}

var movements = []scene{
	{grid: "A1 FL FL B1", script: "move_forward()", after: "FL A> FL B<"},
	{grid: "FL A1 B1", script: "move_backward()", after: "A> FL B<"},
	{grid: "A1 WL B1", script: "move_forward() say(1)", after: "A> WL B<", log: "leaving 9\nwarning A1: move_forward is blocked by wall"},
	{grid: "A1 B1", script: "move_forward()", log: "blocked by B1"},
	{grid: "A1 B1", script: "move_backward()", log: "blocked by the edge of the map"},
	{grid: "A1 FL FL FL FL FL B1", script: "repeat(5) { move_forward() }", after: "FL FL FL FL A> FL B<", log: "warning A1: move_forward needs 5 AP, and has 0"},
	{grid: "FL FL A1 B1", script: "move_backward() move_backward()", log: "move_backward for 2 AP, leaving 7"},
	{grid: "A1 B1", script: "turn()", after: "Av B<"},
	{grid: "A1 B1", script: `turn("right")`, after: "Av B<"},
	{grid: "A1 B1", script: `turn("left")`, after: "A^ B<"},
	{grid: "A1 B1", script: "turn(-6)", after: "A< B<"},
	{grid: "A1 B1", script: "face_north()", after: "A^ B<"},
	{grid: "A1 B1", script: "face_south()", after: "Av B<"},
	{grid: "A1 B1", script: "face_west()", after: "A< B<"},
	{grid: "A1/B1", script: "face_east()", after: "A>/B^"},
	{grid: "A1 PT FL B1 FL", script: "jump() jump()", after: "FL PT FL B< A>", log: "jump for 4 AP"},
	{grid: "A1 WL FL B1", script: "jump()", after: "A> WL FL B<", log: "jump is blocked by wall"},
	{grid: "A1 FL PT B1", script: "jump()", after: "A> FL PT B<", log: "jump is blocked by pit"},
	{grid: "A1 FL FL FL FL FL B1", script: "dash()", after: "FL FL FL FL A> FL B<"},
	{grid: "A1 FL FL FL FL FL B1", script: "dash() dash()", after: "FL FL FL FL FL A> B<", log: "dash for 6 AP"},
	{grid: "A1 LV FL B1", script: "dash()", state: "A1 health 90, overheat | B1 health 100"},
	{grid: "A1 LV WA B1", script: "dash()", state: "A1 health 90 | B1 health 100"},
}

var attacks = []scene{
	{grid: "FL B2 B4/A1 B1 FL/FL B3 FL", script: "sword_swing()", state: "A1 health 100 | B1 health 87; B2 health 87; B3 health 87; B4 health 100"},
	{grid: "A1 B1 B2 B3", script: "spear()", state: "A1 health 100 | B1 health 89; B2 health 89; B3 health 100"},
	{grid: "A1 WL B1", script: "spear()", log: "spear hits nobody"},
	{grid: "A1 B1 FL FL FL FL", script: "kick()", after: "A> FL FL FL B< FL", state: "A1 health 100 | B1 health 93"},
	{grid: "A1 B1 LV WL", script: "kick()", state: "A1 health 100 | B1 health 83, overheat"},
	{grid: "A1 PT FL FL B1 B2", script: "pistol()", state: "A1 health 100 | B1 health 93; B2 health 100"},
	{grid: "A1 FL FL FL FL FL B1", script: "pistol()", log: "pistol hits nobody"},
	{grid: "A1 WL B1 B2 B3 B4", script: "grenade()", state: "A1 health 100 | B1 health 88; B2 health 88; B3 health 88; B4 health 100"},
	{grid: "A1 FL B1/FL FL FL/FL B2 FL", script: "grenade(1, 2)", state: "A1 health 100 | B1 health 100; B2 health 88"},
	{grid: "A1 FL B1", script: "grenade(1, 0)", state: "A1 health 88 | B1 health 88"},
	{grid: "A1 FL B1", script: "grenade(1, 0)", ruleset: "actions.grenade.self_hit = false", state: "A1 health 100 | B1 health 88"},
	{grid: "A1 FL FL FL FL B1", script: "grenade(5, 0)", log: "leaving 3\nwarning A1: grenade fails: the target is out of range"},
	{grid: "A1 B1", script: "grenade(2, 0)", log: "the target is off the map"},
	{grid: "A1 FL FL B1 FL/FL FL FL FL B2", script: "bazooka()", state: "A1 health 100 | B1 health 78; B2 health 78"},
	{grid: "A1 FL WL B1", script: "bazooka()", state: "A1 health 78 | B1 health 100"},
	{grid: "A1 B1", script: "lighter()", state: "A1 health 100 | B1 health 96, overheat"},
	{grid: "A1 FL FL B1 B4/FL B3 B2 FL FL", script: "fire_wave()", state: "A1 health 100 | B1 health 92, overheat; B2 health 92, overheat; B3 health 100; B4 health 100"},
	{grid: "B2 A1 B1", script: "tazer()", state: "A1 health 100 | B1 health 94, short-circuit; B2 health 94, short-circuit"},
	{grid: "A1 FL B1 FL FL FL FL B2 WL B3", script: "lazer()", state: "A1 health 100 | B1 health 92; B2 health 92; B3 health 100"},
	{grid: "A1 WL FL FL FL FL FL FL FL FL FL B1", script: "ultra_lazer()", state: "A1 health 100 | B1 health 88, overheat"},
	{grid: "A1 A2 B1", script: "spear()", state: "A1 health 100; A2 health 89 | B1 health 89"},
	{grid: "A1 A2 B1", script: "spear()", ruleset: "friendly_fire = false", state: "A1 health 100; A2 health 100 | B1 health 89"},
	{grid: "A1 A2 B1", script: "pistol()", ruleset: "friendly_fire = false", state: "A1 health 100; A2 health 100 | B1 health 100"},
	{grid: "A1 B1", script: "spear() grenade(0, 0)", ruleset: "health = 11", after: "A> FL", state: "A1 health 11 | B1 destroyed"},
	{grid: "A1 B1", script: "bazooka()", ruleset: "health = 11", state: "A1 destroyed | B1 destroyed"},
}

var support = []scene{
	{grid: "A1 TR B1", script: "move_forward() heal()", after: "FL A> B<", state: "A1 health 88, short-circuit | B1 health 100"},
	{grid: "A1 B1", script: "heal()", state: "A1 health 100 | B1 health 100", log: "heal for 6 AP"},
	{grid: "A1 B1", script: "lighter()", ticks: 10, state: "A1 health 100 | B1 health 87"},
	{grid: "A1 B1", script: "lighter()", enemy: "cooling_system()", ticks: 10, state: "A1 health 100 | B1 health 93"},
	{grid: "A1 B1", script: "cooling_system()", log: "warning A1: cooling_system fails: there is no overheat to cure"},
	{grid: "A1 B1", script: "tazer()", enemy: "bazooka()", ticks: 2, log: "bazooka needs 8 AP, and has 7", state: "A1 health 100 | B1 health 94, short-circuit"},
	{grid: "A1 B1", script: "tazer()", ticks: 4, state: "A1 health 100 | B1 health 94"},
	{grid: "A1 B1", script: "tazer()", enemy: "repair_system()", ticks: 2, state: "A1 health 100 | B1 health 94"},
	{grid: "A1 B1", script: "repair_system()", log: "there is no short-circuit to cure"},
	{grid: "A1 B1", script: `say("hi")`, log: "action A1: says: hi"},
	{grid: "A1 FL B1", script: "place_trap()", after: "A> TR B<"},
	{grid: "A1 FL B1", script: "place_trap()", enemy: "dash()", ticks: 2, state: "A1 health 100 | B1 health 80, short-circuit"},
	{grid: "A1 WA B1", script: "place_trap()", after: "A> WA B<", log: "place_trap is blocked by water"},
	{grid: "A1 WL B1", script: "dig()", after: "A> FL B<"},
	{grid: "A1 TR B1", script: "dig()", after: "A> DG B<"},
	{grid: "A1 B1", script: "dig()", log: "dig is blocked by B1"},
	{grid: "A1 FL B1", script: "dig() move_forward()", enemy: "pistol()", ticks: 2, state: "A1 health 95 | B1 health 100"},
}

func TestMovement(t *testing.T)          { checkScenes(t, movements) }
func TestAttacks(t *testing.T)           { checkScenes(t, attacks) }
func TestSupportAndTerrain(t *testing.T) { checkScenes(t, support) }

// readings are what A1 gets on readingGrid, facing east.
const readingGrid = "FL WL FL FL/TR A1 FL B1/PT A2 B2 FL/FL FL FL FL"

var readings = map[string]string{
	"get_pos_x() + get_pos_y() / 10": "1.1",

	"scan_tile(1, 0)": "empty", "scan_tile(2, 0)": "enemy", "scan_tile(0, 1)": "ally", "scan_tile(0, -1)": "obstacle",
	"scan_tile(-1, 1)": "obstacle", "scan_tile(0, -2)": "out_of_bounds", "scan_tile(2.9, -0.9)": "enemy",
	"scan_tile(99999999999999999999, 0)": "out_of_bounds",

	"is_tile_empty(1, 0)": "1", "is_tile_empty(2, 0)": "0", "is_tile_empty(0, -1)": "0", "is_tile_empty(9, 0)": "0",
	"get_tile_type(2, 0)": "FL", "get_tile_type(0, -1)": "WL", "get_tile_type(9, 0)": "out_of_bounds",

	"get_tile_occupant_type(0, 1)": "ally", "get_tile_occupant_type(2, 0)": "enemy", "get_tile_occupant_type(-1, 0)": "unknown_entity",
	"get_tile_occupant_type(1, 0)": "none", "get_tile_occupant_type(0, -1)": "obstacle", "get_tile_occupant_type(9, 0)": "out_of_bounds",

	"get_tile_occupant_id(2, 0)": "enemy1", "get_tile_occupant_id(0, 1)": "ally2", "get_tile_occupant_id(0, 0)": "me",
	"get_tile_occupant_id(1, 0)": "", "get_tile_occupant_id(9, 0)": "",

	"get_entity_x(get_tile_occupant_id(2, 0))": "3", `get_entity_x("enemy" + 2)`: "2", `get_entity_x("enemy3")`: "-1",
	`get_entity_y("ally")`: "2", `get_entity_y("enemy")`: "1", `get_entity_y("")`: "-1",
	`get_entity_health("me")`: "100", `get_entity_health("nobody")`: "0",
	`is_entity_alive("enemy2")`: "1", `is_entity_alive("ally3")`: "0",
	`get_entity_team("enemy1")`: "B", `get_entity_team("ally1")`: "A", `get_entity_team("x")`: "",
}

func TestGetters(t *testing.T) {
	var scenes []scene
	for expression, want := range readings {
		// The turn shows the answer on the arena too, which has no log.
		source := fmt.Sprintf(`x = %s say(x) if ("" + x = %q) { turn() }`, expression, want)
		scenes = append(scenes, scene{grid: readingGrid, script: source, log: "says: " + want + "\naction A1: turn"})
	}
	checkScenes(t, append(scenes,
		scene{grid: "A1 B1/WL FL", script: "turn() scan_tile(1, 0) scan_tile(0, -1)", log: "info A1: scan_tile(1, 0) = \"obstacle\"\ninfo A1: scan_tile(0, -1) = \"enemy\""},
		scene{grid: "A1 B1 B2", ruleset: "health = 1", script: `kick() say(is_entity_alive("enemy1") + " " + get_entity_x("enemy"))`, log: "says: 0 2"},
	))
}

func TestEveryBuiltinHasAScene(t *testing.T) {
	var all strings.Builder
	for _, s := range slices.Concat(movements, attacks, support) {
		all.WriteString(" " + s.script)
	}
	for expression := range readings {
		all.WriteString(" " + expression)
	}
	for builtin := range script.Builtins {
		if !strings.Contains(all.String(), " "+builtin.String()+"(") {
			t.Errorf("%s has none", builtin)
		}
	}
}

func TestAStatusCanBeCuredInItsLastTurn(t *testing.T) {
	for _, test := range []struct {
		weapon, cure string
		lastTurn     int
	}{{"tazer", "repair_system", 2}, {"lighter", "cooling_system", 3}} {
		for turn, want := range map[int]string{test.lastTurn: "says: 1 0", test.lastTurn + 1: "says: 0 0"} {
			game := gameOn(t, "A1 B1", "")
			a := assemble(t, game, fmt.Sprintf("my_turn { n = n + 1 if (n = 1) { %s() } }", test.weapon))
			b := assemble(t, game, fmt.Sprintf(`my_turn { n = n + 1 if (n = %d) { say(%s() + " " + %[2]s()) } }`, turn, test.cure))
			replay := game.Replay(a, b, 0)
			sim.Finish(replay)
			if log := fmt.Sprint(replay.Frame().Log); !strings.Contains(log, want) {
				t.Errorf("%s in turn %d: no %q in %s", test.cure, turn, want, log)
			}
		}
	}
}
