package koth

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

// checkHillResults plays the pairs of hill-results.tsv at every start.
func checkHillResults(t *testing.T, everyNth int) {
	t.Helper()
	game := official(t)
	arena := game.NewArena()
	rows := strings.Split(strings.TrimSpace(testkit.Source(t, testkit.Shared(t, "games/koth/hill-results.tsv")).Text), "\n")[1:]
	if len(rows) != 78 {
		t.Fatalf("the file has %d pairs, not 78", len(rows))
	}
	for i := 0; i < len(rows); i += everyNth {
		var a, b string
		var want tally
		if _, err := fmt.Sscan(rows[i], &a, &b, &want[sim.Win], &want[sim.Loss], &want[sim.Tie]); err != nil {
			t.Fatal(err)
		}
		folder := filepath.Join(testkit.Root(), hillFolder)
		pair := assembleFiles(t, game, filepath.Join(folder, a), filepath.Join(folder, b))
		if got := playAll(t, game, arena, pair[0], pair[1]); got != want {
			t.Errorf("%s against %s: got %v, want %v", a, b, got, want)
		}
	}
}

func TestSomeHillResultsMatchTheController(t *testing.T) { checkHillResults(t, 11) }

func TestBobBeatsSally(t *testing.T) {
	game := official(t)
	pair := assembleFiles(t, game, testkit.Shared(t, "games/koth/examples/Bob.red"), testkit.Shared(t, "games/koth/examples/Sally.red"))
	if got := playAll(t, game, game.NewArena(), pair[0], pair[1]); got != (tally{sim.Win: 16374}) {
		t.Errorf("got %v, want 16374 wins", got)
	}
}

// challengePrograms lists the programs in the challenge's text, in order.
func challengePrograms(t *testing.T) []string {
	t.Helper()
	const instruction = `(?:DAT|MOV|ADD|SUB|JM[PZ]|CMP) [#@]?-?\d+ [#@]?-?\d+`
	// Some are run together on one line. Those with labels are in lower case.
	program := regexp.MustCompile(`(?m)(?:` + instruction + ` ){2}` + instruction + `|(?:^` + instruction + `\n){3,}|(?:^(?:\w+ )?[a-z]{3} \S+ \S+\n){3,}`)
	runOn := regexp.MustCompile(` ([A-Z]{3}) `)
	var programs []string
	for _, found := range program.FindAllString(testkit.Source(t, testkit.Shared(t, "games/koth/challenge.fr.txt")).Text, -1) {
		programs = append(programs, runOn.ReplaceAllString(strings.TrimSpace(found), "\n$1 "))
	}
	if len(programs) != 16 {
		t.Fatalf("found %d programs, not 16: %q", len(programs), programs)
	}
	return programs
}

func TestWorkedExamplesOfTheChallenge(t *testing.T) {
	programs := challengePrograms(t)
	checkTurns(t, []turnCase{
		{"MOV", programs[0], programs[1], 1},
		{"ADD", programs[2], programs[3], 1},
		{"SUB", programs[4], programs[5], 1},
		{"JMP", programs[6], "", 2},
		{"JMZ", programs[7], "", 2},
		{"CMP", programs[8], "", 1},
	})

	// Each example of a mode adds one of its two DAT lines to the other, after two lines of filler.
	game := official(t)
	for i, target := range []int{4, 3, 4} {
		m := newMachine(game.rules.CoreSize)
		m.load(0, assemble(t, game, "jmp 2 0\ndat 0 0\n"+programs[9+i]), 100)
		m.turn(0)
		if did := m.turn(0); did.wrote != 100+target || m.core[did.wrote].String() != "DAT 2 5" {
			t.Errorf("%q should leave DAT 2 5 on line %d, and gives %v", programs[9+i], target, m.core[100:105])
		}
	}

	for _, i := range []int{12, 14} {
		if got := game.Print(assemble(t, game, programs[i]), sim.Header{}); got != programs[i+1]+"\n" {
			t.Errorf("%s\nassembles to\n%swant\n%s", programs[i], got, programs[i+1])
		}
	}
}

func TestSomeRandomBattlesMatchTheController(t *testing.T) { checkRandomBattles(t, 10) }

func checkRandomBattles(t *testing.T, everyNth int) {
	game := official(t)
	arena := game.NewArena()
	battles := json.NewDecoder(strings.NewReader(testkit.Source(t, testkit.Shared(t, "games/koth/random-battles.jsonl")).Text))
	pairs := 0
	for ; battles.More(); pairs++ {
		var want struct{ A, B, Outcomes string }
		if err := battles.Decode(&want); err != nil {
			t.Fatal(err)
		}
		if pairs%everyNth != 0 {
			continue
		}
		a, b := assemble(t, game, want.A), assemble(t, game, want.B)
		last := game.Starts(a, b)/2 - 1
		var starts []int
		for _, gap := range []int{0, 1, 2, 4000, last} {
			starts = append(starts, 2*gap)
		}
		for _, gap := range []int{0, 1, 2, 4000, last} {
			starts = append(starts, 2*(last-gap)+1)
		}
		// The controller's digits are the first mover's outcomes.
		digits := func(results []sim.Result) (text string) {
			for i, result := range results {
				if starts[i]%2 == 1 {
					result.Outcome = result.Outcome.Reversed()
				}
				text += fmt.Sprint(uint8(result.Outcome))
			}
			return text
		}
		plain, tuned := digits(playPlain(game, a, b, starts)), digits(play(t, arena, a, b, starts))
		if plain != want.Outcomes || tuned != want.Outcomes {
			t.Errorf("pair %d: plain %s, tuned %s, want %s", pairs+1, plain, tuned, want.Outcomes)
		}
	}
	if pairs == 0 {
		t.Error("the file has no pairs")
	}
}
