package redcode

import (
	"encoding/json"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

// A match is a row of one of pMARS's tables of results.
type match struct {
	files          [2]string
	rounds, offset int // both 0 where every start was played
	want           tally
}

func readMatches(t testing.TB, table string) []match {
	t.Helper()
	var matches []match
	for _, line := range testkit.Source(t, testkit.Shared(t, "games/redcode/expected/"+table)).Lines() {
		cells := strings.Split(line, "\t")
		if len(cells) < 5 || cells[0] == "warrior1" {
			continue
		}
		var numbers []int
		for _, cell := range cells[2:] {
			number, err := strconv.Atoi(cell)
			if err != nil {
				t.Fatal(err)
			}
			numbers = append(numbers, number)
		}
		var m match
		if len(numbers) == 5 {
			m.rounds, m.offset, numbers = numbers[0], numbers[1], numbers[2:]
		}
		m.want = tally{numbers[0], numbers[1], numbers[2]}
		for side := range m.files {
			m.files[side] = testkit.Shared(t, "games/redcode/"+cells[side])
		}
		matches = append(matches, m)
	}
	if len(matches) == 0 {
		t.Fatalf("%s has no rows", table)
	}
	return matches
}

func (m match) warriors(t testing.TB, game *Game) (a, b sim.Warrior) {
	t.Helper()
	var pair [2]sim.Warrior
	for side, file := range m.files {
		var err error
		if pair[side], _, err = game.Assemble(testkit.Source(t, file), sim.Use{Rounds: m.rounds}); err != nil {
			t.Fatal(err)
		}
	}
	return pair[0], pair[1]
}

func (m match) play(t testing.TB, game *Game, arena sim.Arena, a, b sim.Warrior) tally {
	t.Helper()
	if m.rounds == 0 {
		return tallyOf(playArena(t, arena, a, b, sim.Spread(game.Starts(a, b))))
	}
	results, err := game.PlayRounds(t.Context(), a, b, m.rounds, m.offset)
	if err != nil {
		t.Fatal(err)
	}
	return tallyOf(results)
}

// oldGame follows pMARS 0.9.2, which gave the tables of results.
func oldGame(t testing.TB, preset string) *Game {
	rules := Presets()[preset]
	rules.PMARS = "0.9.2"
	return mustGame(t, rules)
}

func checkMatches(t *testing.T, preset string, matches []match) {
	game := oldGame(t, preset)
	arena := game.NewArena()
	for _, m := range matches {
		a, b := m.warriors(t, game)
		if got := m.play(t, game, arena, a, b); got != m.want {
			t.Errorf("%+v: got %+v", m, got)
		}
	}
}

func TestNanoResultsAreThoseOfPMARS(t *testing.T) {
	checkMatches(t, "nano", readMatches(t, "nano_all_offsets.tsv"))
}

func TestFirstTinyResultsAreThoseOfPMARS(t *testing.T) {
	checkMatches(t, "tiny", readMatches(t, "tiny_all_offsets.tsv")[:3])
}

func TestFirstPSpaceResultsAreThoseOfPMARS(t *testing.T) {
	checkMatches(t, "94", readMatches(t, "pspace_fixed_seed.tsv")[:8])
}

// 0.9.2 drops an instruction from Paperone.
func TestPaperoneIsWhole(t *testing.T) {
	game, wilkies := mustGame(t, Presets()["94"]), testkit.Shared(t, "games/redcode/wilkies")
	m := match{files: [2]string{wilkies + "/PAPERONE.RED", wilkies + "/RAVE.RED"}, rounds: 300, offset: 4000}
	a, b := m.warriors(t, game)
	if got, want := m.play(t, game, nil, a, b), (tally{72, 124, 104}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestExecutionPitfalls(t *testing.T) {
	content, err := os.ReadFile(testkit.Shared(t, "games/redcode/expected/pitfalls.json"))
	if err != nil {
		t.Fatal(err)
	}
	var pitfalls struct{ Execute []soloCase }
	if err := json.Unmarshal(content, &pitfalls); err != nil || len(pitfalls.Execute) == 0 {
		t.Fatalf("found no cases: %v", err)
	}
	rules := oldGame(t, "94").rules
	for _, c := range pitfalls.Execute {
		t.Run(c.Name, func(t *testing.T) { c.check(t, rules) })
	}
}
