package robots

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/internal/scripttest"
)

// harshRuleset has budgets that random scripts often reach, and the options that the built-in one leaves off.
const harshRuleset = `
health = 30
steps = 12
call_depth = 3
friendly_fire = false
actions.say.cost = 1
actions.turn = { cost = 0, repeat_cost = 1 }
actions.face_north.cost = 0
actions.fire_wave.push = 2
`

func harshGame(t testing.TB) *Game {
	t.Helper()
	game, err := New(Rules{Ruleset: "harsh", Maps: []string{"forge", "squads", "ruins"}, Cycles: 23, Length: 100}, files{"harsh": harshRuleset}.read)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func randomWarrior(t testing.TB, r *rand.Rand) sim.Warrior {
	t.Helper()
	warrior, err := NewWarrior(scripttest.Random(r))
	if err != nil {
		t.Fatal(err)
	}
	return warrior
}

// agree also compares where each robot ends, which shows differences that a result would hide.
func agree(t testing.TB, game *Game, tuned *arena, a, b sim.Warrior, start int) sim.Result {
	t.Helper()
	var results [1]sim.Result
	if err := tuned.Play(t.Context(), a, b, []int{start}, results[:]); err != nil {
		t.Fatal(err)
	}
	plain := game.Replay(a, b, start).(*replay)
	same := sim.Finish(plain) == results[0]
	for i, robot := range plain.world.Robots {
		same = same && robot == tuned.world.Robots[i]
	}
	if !same {
		t.Fatalf("start %d: the arena gives %+v, and the replay %+v, for\n%s\nagainst\n%s",
			start, results[0], plain.Result(), game.Print(a, sim.Header{}), game.Print(b, sim.Header{}))
	}
	return results[0]
}

func checkTwins(t *testing.T, game *Game, battles int) {
	t.Helper()
	r, tuned := rand.New(rand.NewPCG(1, 2)), game.NewArena().(*arena)
	_, hill := loadHill(t, game)
	var results []sim.Result
	for range battles {
		a, b := randomWarrior(t, r), randomWarrior(t, r)
		if r.IntN(8) == 0 {
			b = hill[r.IntN(len(hill))]
		}
		results = append(results, agree(t, game, tuned, a, b, r.IntN(game.Starts(a, b))))
	}
	if counts := tally(results); min(counts[0], counts[1], counts[2]) == 0 {
		t.Errorf("the battles did not end in every way: %v", counts)
	}
}

func TestArenaAgreesWithReplay(t *testing.T) {
	checkTwins(t, defaultGame(t), 12)
	checkTwins(t, harshGame(t), 600)
}

func TestArenaAgreesWithReplayOnHardCases(t *testing.T) {
	game := gameOn(t, "A1 FL FL FL B1", "")
	tuned := game.NewArena().(*arena)
	for name, source := range map[string]string{
		"only a variable changes":    `my_turn { n = n + 1 if (n > 15) { pistol() } }`,
		"only the ground changes":    `my_turn { if (dig() = 0) { place_trap() } }`,
		"a period of three":          `my_turn { n = (n + 1) * (n < 2) if (n = 0) { pistol() } else { turn(2) } }`,
		"a call changes an operand":  `def f { x = 5 return 0 } my_turn { x = 1 repeat(x + f()) { pistol() } }`,
		"recursion keeps its counts": `def f(n) { repeat(n) { f(n - 1) total = total + n } } my_turn { total = 0 f(3) if (total = 27) { pistol() } }`,
		"arguments are swapped":      `def f(a, b) { if (a < b) { return f(b, a) } return a - b } my_turn { repeat(f(1, 3)) { pistol() } }`,
		"strings are collected": `my_turn { if (n = 0) { kept = "x" + "y" } repeat(400) { n = n + 1 s = "n" + n }
			if (kept = "xy" & s = "n" + n) { move_backward() turn(4 * (n < 7000) + 1) pistol() } }`,
		"negative zero": `my_turn { if (0 * -1 = 0 & 0 / -1 = 0 & -x = 0) { pistol() } }`,
	} {
		t.Run(name, func(t *testing.T) {
			agree(t, game, tuned, assemble(t, game, source), assemble(t, game, "my_turn { heal() }"), 0)
		})
	}
}

func TestSwappingSidesReversesResults(t *testing.T) {
	game := defaultGame(t)
	arena := game.NewArena()
	_, hill := loadHill(t, game)
	forward, backward := playAll(t, game, arena, hill[0], hill[1]), playAll(t, game, arena, hill[1], hill[0])
	for start, result := range forward {
		// Start^3 has the other spawns and the other first mover.
		if other := backward[start^3]; other.Outcome != result.Outcome.Reversed() || other.Margin != -result.Margin {
			t.Errorf("start %d: %+v, but %+v when swapped", start, result, other)
		}
	}
}

func TestARepeatedStateEndsEarly(t *testing.T) {
	game, err := New(Rules{Maps: []string{"yard"}, Cycles: 10_000, Length: 100}, nil)
	if err != nil {
		t.Fatal(err)
	}
	tuned, spinner := game.NewArena().(*arena), assemble(t, game, "my_turn { turn() }")
	if result := agree(t, game, tuned, spinner, spinner, 0); result.Outcome != sim.Tie || tuned.turns > 50 {
		t.Errorf("%v after %d turns", result.Outcome, tuned.turns)
	}
}

func TestWorkRisesWithWhatTheArenaDoes(t *testing.T) {
	game := gameOn(t, "A1 FL B1", "")
	last := uint32(0)
	for _, body := range []string{"", "n = n + 1", "n = n + 1 turn() turn()", "repeat(500) { n = n + 1 }"} {
		work := playAll(t, game, game.NewArena(), assemble(t, game, "my_turn {"+body+"}"), assemble(t, game, "my_turn {}"))[0].Work
		if work <= last {
			t.Errorf("%q costs %d, after %d", body, work, last)
		}
		last = work
	}
}

func TestMarginRewardsClosingInAndThenWounding(t *testing.T) {
	game := gameOn(t, "A1 FL FL FL FL FL FL FL FL B1", "")
	last := int16(-1)
	for _, body := range []string{"", "if (get_pos_x() < 2) { move_forward() }", "move_forward()", "move_forward() tazer()", "move_forward() sword_swing()"} {
		result := playAll(t, game, game.NewArena(), assemble(t, game, "my_turn {"+body+"}"), assemble(t, game, "my_turn {}"))[0]
		if result.Margin <= last {
			t.Errorf("%q has a margin of %d, after %d", body, result.Margin, last)
		}
		last = result.Margin
	}
	if last != sim.MaxMargin-112 { // a ninth of the gap can never be closed
		t.Errorf("a flawless win has a margin of %d", last)
	}
}

func TestBattlesDoNotAllocate(t *testing.T) {
	game := defaultGame(t)
	arena, ctx := game.NewArena(), t.Context()
	_, hill := loadHill(t, game)
	hill = append(hill, assemble(t, game, `my_turn { say("at " + get_pos_x()) move_forward() }`))
	starts := sim.Spread(game.Starts(nil, nil))
	results := make([]sim.Result, len(starts))
	if allocations := testkit.Allocations(func() {
		for _, warrior := range hill {
			arena.Play(ctx, warrior, hill[0], starts, results) //nolint:errcheck // never cancelled
		}
	}); allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}

// cancelledLater is cancelled from the second time that it is asked.
type cancelledLater struct {
	context.Context
	asked bool
}

func (c *cancelledLater) Err() error {
	if c.asked {
		return context.Canceled
	}
	c.asked = true
	return nil
}

func TestPlayIsCancelledWithinABattle(t *testing.T) {
	game := defaultGame(t)
	busy, tuned := assemble(t, game, "my_turn { while (1) { n = n + 1 } }"), game.NewArena().(*arena)
	err := tuned.Play(&cancelledLater{Context: t.Context()}, busy, busy, []int{0}, make([]sim.Result, 1))
	if !errors.Is(err, context.Canceled) || tuned.world.Over {
		t.Errorf("got %v after %d turns", err, tuned.turns)
	}
}

func TestProfileTellsTacticsApart(t *testing.T) {
	game := defaultGame(t)
	arena := game.NewArena()
	runner := arena.Profile(assemble(t, game, "my_turn { dash() turn() }"))
	shooter := arena.Profile(assemble(t, game, "my_turn { lazer() }"))
	if runner.Behaviour != [3]float64{1, 0, 3.0 / 500} || shooter.Behaviour != [3]float64{0, 1, 2.0 / 500} || runner.Live == shooter.Live {
		t.Errorf("runner %+v, shooter %+v", runner, shooter)
	}
}
