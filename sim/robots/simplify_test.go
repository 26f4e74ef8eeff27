package robots

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/evolve/evolve/sim"
)

func TestSimplify(t *testing.T) {
	game := defaultGame(t)
	for _, c := range []struct{ name, before, after string }{
		{"constants", `if (1 + 1 > 3) { dig() } else { grenade(4 / 2, -(1)) }`, `grenade(2, -1)`},
		{"after a return", `if (get_pos_x()) { return dig() } else { return } heal()`, `if (get_pos_x()) { return dig() }`},
		{"unread and unwritten variables", `x = get_pos_x() y = dig() turn(z)`, `dig() turn(0)`},
		{"getters and empty branches", `scan_tile(1, 0) if (get_pos_x() > 2) {} repeat(3) {} repeat(1) { dig() }`, `dig()`},
		{"equal branches", `if (is_tile_empty(1, 0)) { dig() } else { dig() }`, `dig()`},
		{"an empty then", `if (get_pos_x() < 3) {} else { dig() }`, `if (get_pos_x() >= 3) { dig() }`},
		{"logic", `if (1 & get_pos_x() > 1 | 0) { dig() }`, `if (get_pos_x() > 1) { dig() }`},
		{"a loop that returns", `repeat(3) { dig() return } heal()`, `dig()`},
		{
			"a rule hidden by an earlier one",
			`x = get_pos_x() if (x <= 3) { return } if (x = 2 & x > 0) { dig() } if (x < 4) { heal() }`,
			`x = get_pos_x() if (x <= 3) { return } if (x < 4) { heal() }`,
		},
		{
			"but not once the robot may have moved",
			`if (get_pos_x() < 3) { return } dash() if (get_pos_x() < 3) { dig() }`,
			`if (get_pos_x() < 3) { return } dash() if (get_pos_x() < 3) { dig() }`,
		},
		{"no points left", `repeat(3) { pistol() } spear() turn() turn()`, `repeat(3) { pistol() } turn()`},
		{"rising costs", `dash() dash() dash()`, `dash() dash()`},
		{"only a short-circuit leaves the points", `bazooka() grenade() heal()`, `bazooka() grenade()`},
		{"a division may end the turn", `x = 1 / get_pos_x() dig()`, `x = 1 / get_pos_x() dig()`},
		{"so may a type error", `if ("a" < 1) {} dig()`, `if ("a" < 1) {} dig()`},
		{"and so may the steps", `repeat(5000) {} dig()`, `repeat(5000) {} dig()`},
	} {
		t.Run(c.name, func(t *testing.T) {
			got := game.Simplify(assemble(t, game, "def unused { unused() } my_turn { "+c.before+" }"))
			if want := assemble(t, game, "my_turn { "+c.after+" }"); got.Code() != want.Code() {
				t.Errorf("got\n%s", game.Print(got, sim.Header{}))
			}
		})
	}
}

func checkSimplify(t *testing.T, game *Game, scripts int) {
	t.Helper()
	r, tuned := rand.New(rand.NewPCG(3, 4)), game.NewArena().(*arena)
	_, hill := loadHill(t, game)
	play := func(a, b sim.Warrior, start int) (result [1]sim.Result) {
		if err := tuned.Play(t.Context(), a, b, []int{start}, result[:]); err != nil {
			t.Fatal(err)
		}
		result[0].Work = 0 // which less code may lower
		return result
	}
	before, after := 0, 0
	for i := range scripts {
		warrior := randomWarrior(t, r)
		if i < len(hill) {
			warrior = hill[i]
		}
		simple := game.Simplify(warrior)
		before, after = before+len(warrior.Code()), after+len(simple.Code())
		for range 3 {
			opponent, start := hill[r.IntN(len(hill))], r.IntN(game.Starts(nil, nil))
			want, ends := play(warrior, opponent, start), slices.Clone(tuned.world.Robots)
			if got := play(simple, opponent, start); got != want || !slices.Equal(ends, tuned.world.Robots) {
				t.Fatalf("start %d: %+v became %+v when\n%s\nbecame\n%s", start, want, got,
					game.Print(warrior, sim.Header{}), game.Print(simple, sim.Header{}))
			}
		}
	}
	if 4*after > 3*before {
		t.Errorf("%d bytes of code only shrank to %d", before, after)
	}
}

func TestSimplifyChangesNoResult(t *testing.T) {
	checkSimplify(t, defaultGame(t), 25)
	checkSimplify(t, harshGame(t), 1200)
}
