package melee

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
	"github.com/evolve/evolve/sim/vm42"
)

func nano(t *testing.T, players int) sim.Game {
	t.Helper()
	rules := redcode.Presets()["nano"]
	rules.Players = players
	game, err := redcode.New(rules)
	if err != nil {
		t.Fatal(err)
	}
	return Wrap(game)
}

// bombers are distinct warriors that can kill each other.
func bombers(t *testing.T, game sim.Game, count int) (warriors []sim.Warrior) {
	t.Helper()
	for i := range count {
		text := fmt.Sprintf("add #%d, 3\nmov 2, @2\njmp -2\ndat #%d, #0", 1+i%79, i/79)
		warriors = append(warriors, testkit.Assemble(t, game, sim.Source{Name: "bomber.red", Text: text}))
	}
	return warriors
}

func play(t *testing.T, arena sim.Arena, a, b sim.Warrior, starts []int) []sim.Result {
	t.Helper()
	results := make([]sim.Result, len(starts))
	if err := arena.Play(t.Context(), a, b, starts, results); err != nil {
		t.Fatal(err)
	}
	return results
}

func TestDuelsAreLeftAlone(t *testing.T) {
	duels, melees := nano(t, 2), nano(t, 4)
	hill := bombers(t, duels, 3)
	if _, ok := duels.(*redcode.Game); !ok || !slices.Equal(Opponents(duels, hill), hill) || Together(hill[1]) != hill[1] {
		t.Error("a game of duels, or its hill, was changed")
	}
	starts := sim.Spread(melees.Starts(hill[0], hill[1]))
	if !slices.Equal(play(t, melees.NewArena(), hill[0], hill[1], starts), play(t, duels.NewArena(), hill[0], hill[1], starts)) {
		t.Error("an ordinary opponent does not get a duel")
	}
}

func TestTheWrappedGameKeepsWhatAppliesToMelees(t *testing.T) {
	rules := vm42.Presets()["vm42"]
	rules.Players = 4
	school, err := vm42.New(rules)
	if err != nil {
		t.Fatal(err)
	}
	_, links := Wrap(school).(sim.Linker)
	_, tunes := nano(t, 3).(sim.Tunable)
	_, places := nano(t, 3).(sim.Placer)
	if !links || !tunes || places || Unwrap(Wrap(school)) != school || Players(Wrap(school)) != 4 {
		t.Errorf("links: %t, tunes: %t, places: %t", links, tunes, places)
	}
}

func TestEveryStartIsOneSeatingOfOneLineUp(t *testing.T) {
	game := nano(t, 4)
	warriors := bombers(t, game, 10)
	a, b := warriors[9], Opponents(game, warriors[:9])[2]
	inner, starts := Unwrap(game).(sim.Melee), sim.Spread(game.Starts(a, b))
	seatings, described := inner.Seatings(warriors[:4]), map[string]bool{}
	for i, got := range play(t, game.NewArena(), a, b, starts) {
		described[game.DescribeStart(a, b, starts[i])] = true
		if i >= 100 {
			continue
		}
		lineUp := LineUp(game, a, b, starts[i])
		want := sim.Finish(inner.ReplayMelee(lineUp, starts[i]%seatings))
		if lineUp[0] != a || lineUp[1] != warriors[2] || got != want || sim.Finish(game.Replay(a, b, starts[i])) != want {
			t.Fatalf("start %d: got %+v, want %+v", starts[i], got, want)
		}
	}
	if len(described) != mostSets*seatings {
		t.Errorf("%d distinct starts, want %d", len(described), mostSets*seatings)
	}

	met := make([]int, mostSets)
	for i, start := range starts {
		if met[start/seatings]++; slices.Max(met)-slices.Min(met) > 4+i/100 {
			t.Fatalf("the first %d starts meet the line-ups %v times", i+1, met)
		}
	}
}

func TestCompanionsAreEvenAndDistinct(t *testing.T) {
	for _, players := range []int{3, 4, 10} {
		game := nano(t, players)
		for _, size := range []int{1, 2, 3, 8, 9, 10, 50, 200} {
			hill, seats := bombers(t, game, size), map[sim.Warrior]int{}
			for i, b := range Opponents(game, hill) {
				for _, lineUp := range b.(*opponent).lineUps {
					present := map[sim.Warrior]bool{}
					for _, warrior := range lineUp[1:] {
						present[warrior] = true
						seats[warrior]++
					}
					if len(lineUp) != players || Member(b) != hill[i] || len(present) != min(size, players-1) {
						t.Fatalf("%d players from %d: a line-up has %d distinct opponents", players, size, len(present))
					}
				}
			}
			for _, warrior := range hill {
				if seats[warrior] != seats[hill[0]] {
					t.Fatalf("%d players from %d: one warrior has %d seats, and another %d", players, size, seats[warrior], seats[hill[0]])
				}
			}
		}
	}
}

func TestACompositeSurvivesItsCode(t *testing.T) {
	game := nano(t, 4)
	warriors := bombers(t, game, 8)
	a, hill := warriors[7], Opponents(game, warriors[:7])
	for _, b := range []sim.Warrior{hill[0], Replace(hill[0], a), Together(warriors[:3]...), a} {
		decoded, err := game.Decode(b.Code())
		if err != nil {
			t.Fatal(err)
		}
		starts, arena := sim.Spread(game.Starts(a, b))[:50], game.NewArena()
		if decoded.Code() != b.Code() || !slices.Equal(play(t, arena, a, decoded, starts), play(t, arena, a, b, starts)) {
			t.Error("a decoded opponent plays otherwise")
		}
		if game.Print(decoded, sim.Header{}) != game.Print(Member(b), sim.Header{}) {
			t.Error("an opponent does not print as its member")
		}
	}
	if got := LineUp(game, a, Replace(hill[0], a), 0); got[1] != a || !slices.Equal(got[2:], LineUp(game, a, hill[0], 0)[2:]) {
		t.Error("a replacement does not keep the companions")
	}

	code := hill[0].Code()
	one := string(appendCode(nil, a))
	for name, bad := range map[string]string{
		"cut short":         code[:len(code)-1],
		"empty":             mark,
		"no companions":     mark + one,
		"half a set":        mark + one + one,
		"too many sets":     mark + strings.Repeat(one, 1+2*(mostSets+1)),
		"a length too long": mark + strings.Repeat("\xff", 12),
		"nested":            mark + string(appendCode(nil, hill[0])) + one + one,
	} {
		if _, err := game.Decode(bad); err == nil {
			t.Errorf("%s: the code was taken", name)
		}
	}
}

func TestPlayAllocatesNothing(t *testing.T) {
	game := nano(t, 4)
	hill := Opponents(game, bombers(t, game, 6))
	arena, starts, results, ctx := game.NewArena(), []int{3, 600, 1500}, make([]sim.Result, 3), t.Context()
	allocations := testkit.Allocations(func() {
		if err := arena.Play(ctx, hill[0], hill[1], starts, results); err != nil {
			t.Fatal(err)
		}
	})
	if allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
