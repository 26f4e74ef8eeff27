package redcode

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"github.com/evolve/evolve/sim"
)

func playMelees(t testing.TB, game *Game, lineUp []sim.Warrior, seatings []int) []sim.Result {
	t.Helper()
	results := make([]sim.Result, len(seatings))
	if err := game.NewMeleeArena().Play(t.Context(), lineUp, seatings, results); err != nil {
		t.Fatal(err)
	}
	return results
}

func meleeGame(t testing.TB, players int) *Game {
	rules := Presets()["nano"]
	rules.Players = players
	return mustGame(t, rules)
}

func TestAMeleeEndsAsItsReplayDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 11))
	for range 100 {
		game := mustGame(t, meleeRules(random, 6))
		lineUp := asSim(randomLineUp(t, random, game))
		seatings := random.Perm(game.Seatings(lineUp))[:4]
		for i, got := range playMelees(t, game, lineUp, seatings) {
			replay := game.ReplayMelee(lineUp, seatings[i])
			if want := sim.Finish(replay); got != want || len(replay.Frame().Sides) != len(lineUp) {
				t.Fatalf("%+v, %s: got %+v, replayed %+v", game.rules, game.DescribeSeating(lineUp, seatings[i]), got, want)
			}
		}
	}
}

func TestAMeleeCountsForItsFirstWarrior(t *testing.T) {
	game := meleeGame(t, 4)
	live, dead := assemble(t, game, "jmp 0"), assemble(t, game, "dat 0")
	for _, c := range []struct {
		lineUp  []sim.Warrior
		outcome sim.Outcome
		margin  int16
	}{
		{[]sim.Warrior{live, dead, dead, dead}, sim.Win, sim.MaxMargin},
		{[]sim.Warrior{live, dead, live, dead}, sim.Tie, 0},
		{[]sim.Warrior{live, live, live, live}, sim.Tie, -sim.MaxMargin / 2},
		{[]sim.Warrior{dead, live, live, dead}, sim.Loss, -sim.MaxMargin},
	} {
		if got := playMelees(t, game, c.lineUp, []int{5})[0]; got.Outcome != c.outcome || got.Margin != c.margin {
			t.Errorf("got %+v, want a %v by %d", got, c.outcome, c.margin)
		}
	}
}

func TestEachMeleeHasFreshPSpace(t *testing.T) {
	game := meleeGame(t, 3)
	sitter := assemble(t, game, "jmp 0")
	for _, result := range playMelees(t, game, []sim.Warrior{assemble(t, game, counterSource), sitter, sitter}, []int{0, 1, 2, 3}) {
		if result.Outcome != sim.Loss {
			t.Errorf("a warrior that lives only in its third round got a %v", result.Outcome)
		}
	}
}

func TestSeatingsAreRoundsOfAMatch(t *testing.T) {
	game := meleeGame(t, 3)
	dwarf := assemble(t, game, dwarfSource)
	lineUp := []*Warrior{dwarf, assemble(t, game, "mov 2, <-1\njmp -1"), dwarf}
	count := game.Seatings(nil)
	standing := playMatch(t, game, lineUp, Match{Rounds: count, Position: strconv.Itoa(meleePosition)})[0]
	got := tallyOf(playMelees(t, game, asSim(lineUp), sim.Spread(count)))
	if want := (tally{standing.Survived[0], standing.Died, standing.Survived[1] + standing.Survived[2]}); got != want || got.losses == 0 || got.wins == 0 {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestSeatingsKeepTheirDistanceAndShareTheFirstMove(t *testing.T) {
	for _, players := range []int{2, 3, 7, 16} {
		game := meleeGame(t, players)
		firsts := make([]int, players)
		for _, seats := range game.seatings() {
			firsts[seats.First]++
			offsets := append(slices.Sorted(slices.Values(seats.Offsets[:players])), 80)
			for i := range players {
				if offsets[i+1]-offsets[i] < 5 {
					t.Fatalf("%d players lie at %v", players, offsets[:players])
				}
			}
		}
		if slices.Min(firsts) != slices.Max(firsts) || game.Seatings(nil)%2 != 0 {
			t.Errorf("%d players move first %v times", players, firsts)
		}
	}
}
