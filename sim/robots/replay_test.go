package robots

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/sim"
)

// firstTurns plays a script against an idle robot, and gives the log of its first turns.
func firstTurns(t *testing.T, grid, source string, ticks int) string {
	t.Helper()
	game := gameOn(t, grid, "")
	a, b := assemble(t, game, source), assemble(t, game, "my_turn {}")
	agree(t, game, game.NewArena().(*arena), a, b, 0)
	replay := game.Replay(a, b, 0)
	for range ticks {
		replay.Step()
	}
	return transcript(replay.Frame())
}

func said(log string) string {
	var messages []string
	for line := range strings.Lines(log) {
		if _, message, ok := strings.Cut(line, ": says: "); ok {
			messages = append(messages, strings.TrimSpace(message))
		}
	}
	return strings.Join(messages, " ")
}

func TestLanguage(t *testing.T) {
	for _, c := range []struct{ source, want string }{
		{`my_turn { say(1 + 2 * 3) say(7 / 2) say(-(2 - 5)) say(0.5 * 4) say(0 * -1) }`, "7 3.5 3 2 0"},
		{`my_turn { say(1 < 2) say(2 <= 2) say(1 > 2) say(1 >= 2) say(1 = 1.0) say("a" != "b") say("1" = 1) }`, "1 1 0 0 1 1 0"},
		{`my_turn { say(2 & "a") say(0 | "") say(0 & say("no")) say(1 | say("no")) }`, "1 0 0 1"},
		{`my_turn { say("x" + 1 + 2) say(1 + 2 + "x") x = y = 0 say(x) }`, "x12 3x 1"},
		{`my_turn { repeat(2.9) { say("a") } repeat(-1) { say("b") } while (i < 2) { i = i + 1 say(i) } }`, "a a 1 2"},
		{`def fact(n) { if (n < 2) { return 1 } return n * fact(n - 1) } my_turn { say(fact(10)) }`, "3628800"},
		{`def f(x) { x = 2 y = 3 } my_turn { x = 1 say(f(x)) say(x) say(y) }`, "0 1 3"},
		{"def f { while (1) { repeat(3) { return\n say(1) } } } my_turn { f() say(2) return say(3) say(4) }", "2 3"},
		{`my_turn { say(move_forward()) say(move_forward()) say(ultra_lazer()) }`, "1 0 0"},
	} {
		if got := said(firstTurns(t, "A1 FL B1", c.source, 1)); got != c.want {
			t.Errorf("%s says %q, not %q", c.source, got, c.want)
		}
	}
}

func TestEachRobotKeepsItsOwnVariables(t *testing.T) {
	log := firstTurns(t, "A1 B1/A2 FL", `my_turn { n = n + 1 + get_pos_y() say(n) }`, 6)
	if got := said(log); got != "1 2 2 4" {
		t.Errorf("said %q", got)
	}
}

func TestAnErrorEndsOnlyTheTurn(t *testing.T) {
	for statement, warning := range map[string]string{
		`while (1) {}`:                        "the budget of 2000 steps is spent",
		`while (1) { move_backward() }`:       "the budget of 2000 steps is spent",
		`repeat(99999999999999) { x = 1 }`:    "the budget of 2000 steps is spent",
		`f()`:                                 "calls of f are nested over 100 deep",
		`x = 1 / 0`:                           "division by zero",
		`x = 9 while (1) { x = x * x }`:       "a number is too large",
		`x = "a" while (1) { x = x + x }`:     "a string is over the limit",
		`x = "a" * 2`:                         `type error: * needs numbers, not the string "a"`,
		`x = -"a"`:                            "type error: - needs numbers",
		`if (1 < "a") {}`:                     `type error: < needs numbers, not the string "a"`,
		`repeat("a") {}`:                      "type error: repeat needs a number",
		`scan_tile(1, "a")`:                   "type error: scan_tile needs a number",
		`grenade("a", 1)`:                     "type error: grenade needs a number",
		`turn("up")`:                          "type error: turn needs a number",
		`get_entity_x(1)`:                     "type error: get_entity_x needs an id",
		`while (get_pos_x() < 9) { say("") }`: "more lines like this are left out",
	} {
		log := firstTurns(t, "A1 B1", `def f { f() } my_turn { say("in") kick() `+statement+` say("out") kick() }`, 3)
		if !strings.Contains(log, warning) || strings.Count(log, "warning A1: the turn ends early") != 2 ||
			strings.Count(log, "says: in") != 2 || strings.Contains(log, "says: out") || strings.Count(log, "\n") > 500 {
			t.Errorf("%s gave\n%s", statement, log)
		}
	}
}

func TestFrame(t *testing.T) {
	game := gameOn(t, "B1 WA/FL A1/A2 WL", "")
	idle := assemble(t, game, "my_turn {}")
	replay := game.Replay(idle, idle, 3)
	replay.Step()
	want := sim.Frame{
		Tick: 1, Columns: 2, Owners: []uint8{1, 0, 0, 2, 2, 0}, Glyphs: []string{"B>", "WA", "FL", "A<", "A^", "WL"},
		Sides: []sim.Side{
			{Processes: 1, Cells: []int{0}, Status: "B1 health 100"},
			{Processes: 2, Cells: []int{3, 4}, Status: "A1 health 100; A2 health 100"},
		},
		Status: "map test, round 1 of 20",
		Log:    []sim.Event{{Tick: 1, Side: 1, Kind: sim.Information, Text: "A1: begins round 1 at (1, 1), facing west, health 100"}},
	}
	if diff := cmp.Diff(want, replay.Frame()); diff != "" {
		t.Error(diff)
	}
	got := []string{replay.Inspect(0), replay.Inspect(1), replay.Inspect(6), game.DescribeStart(idle, idle, 3)}
	if !slices.Equal(got, []string{
		"(0, 0) FL floor: robot B1, facing east, health 100", "(1, 0) WA water", "off the map", "map test, spawn B against A, moving second",
	}) {
		t.Errorf("%q", got)
	}
	if result := sim.Finish(replay); result.Outcome != sim.Tie || replay.Step() || replay.Frame().Tick != 3*20 {
		t.Errorf("%+v at tick %d", result, replay.Frame().Tick)
	}
}
