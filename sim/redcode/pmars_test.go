package redcode

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/evolve/evolve/internal/testkit"
)

func pmarsSettings(rules Rules) []string {
	settings := []string{"-b", "-k",
		"-s", strconv.Itoa(rules.CoreSize), "-c", strconv.Itoa(rules.Cycles), "-p", strconv.Itoa(rules.Processes),
		"-l", strconv.Itoa(rules.Length), "-d", strconv.Itoa(rules.Distance), "-S", strconv.Itoa(rules.PSpaceSize)}
	if rules.ReadLimit > 0 {
		settings = append(settings, "-R", strconv.Itoa(rules.ReadLimit))
	}
	if rules.WriteLimit > 0 {
		settings = append(settings, "-W", strconv.Itoa(rules.WriteLimit))
	}
	return settings
}

// runPMARS runs pMARS under the rules, and gives its output and CPU time.
func runPMARS(t testing.TB, pmars string, rules Rules, arguments ...string) (string, time.Duration) {
	t.Helper()
	command := exec.CommandContext(t.Context(), pmars, append(pmarsSettings(rules), arguments...)...)
	output, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, output)
	}
	return string(output), command.ProcessState.UserTime() + command.ProcessState.SystemTime()
}

// playPMARS is runPMARS for a pair, and reads the first warrior's tally.
func playPMARS(t testing.TB, pmars string, rules Rules, arguments ...string) (tally, time.Duration) {
	t.Helper()
	output, spent := runPMARS(t, pmars, rules, arguments...)
	var counts tally
	if _, err := fmt.Sscan(output, &counts.wins, &counts.ties, &counts.losses); err != nil {
		t.Fatalf("pMARS printed %q: %v", output, err)
	}
	return counts, spent
}

// randomRules are small, so that warriors meet, queues fill and P-space wraps.
func randomRules(random *rand.Rand) Rules {
	rules := Rules{Length: 4 + random.IntN(7), Cycles: 20 + random.IntN(600), Processes: 1 + random.IntN(1<<random.IntN(8))}
	rules.Distance = rules.Length + random.IntN(3)
	rules.CoreSize = 2*rules.Distance + 1 + random.IntN(1<<random.IntN(8))
	rules.PSpaceSize = 1 + random.IntN(8)
	return rules
}

// withWord puts a word where the warrior is sure to run it.
func withWord(t testing.TB, game *Game, warrior *Warrior, word Instruction) *Warrior {
	instructions := slices.Clone(warrior.instructions)
	line := warrior.start
	if instructions[line].Op == SPL && line+1 < len(instructions) {
		line++
	}
	word.A, word.B = instructions[line].A, instructions[line].B
	instructions[line] = word
	changed := mustWarrior(t, game, warrior.start, instructions...)
	if warrior.hasPIN {
		return changed.withPIN(warrior.pin)
	}
	return changed
}

// comparePMARS plays random pairs on all three simulators. Every wordCount/2
// pairs run each word at least once.
func comparePMARS(t *testing.T, version string, seed uint64, pairs int, draw func(*rand.Rand) Rules) {
	const rounds = 24
	pmars := testkit.PMARSVersion(t, version)
	files := [2]string{filepath.Join(t.TempDir(), "a"), filepath.Join(t.TempDir(), "b")}
	random := rand.New(rand.NewPCG(seed, 1))
	words := random.Perm(wordCount)
	var total tally
	for pair := range pairs {
		rules := draw(random)
		rules.PMARS = version
		game := mustGame(t, rules)
		var warriors [2]*Warrior
		for side, file := range files {
			warriors[side] = withWord(t, game, randomWarrior(t, random, game), nthWord(words[(2*pair+side)%wordCount]))
			if err := os.WriteFile(file, []byte(listing(game, warriors[side])), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		a, b := warriors[0], warriors[1]
		offset := game.rules.offset(random.IntN(game.Starts(a, b)))
		want, _ := playPMARS(t, pmars, game.rules, "-r", strconv.Itoa(rounds), "-F", strconv.Itoa(offset), files[0], files[1])
		tuned, err := game.PlayRounds(t.Context(), a, b, rounds, offset)
		if err != nil {
			t.Fatal(err)
		}
		plain := playPlain(t, game, a, b, game.rules.roundStarts(rounds, offset))
		if tallyOf(plain) != want || !slices.Equal(tuned, plain) {
			t.Fatalf("%+v, offset %d: pMARS %+v, plain %+v, tuned %+v\n%s\n%s",
				game.rules, offset, want, tallyOf(plain), tallyOf(tuned), listing(game, a), listing(game, b))
		}
		total = tally{total.wins + want.wins, total.losses + want.losses, total.ties + want.ties}
	}
	if least := pairs * rounds / 20; min(total.wins, total.losses, total.ties) < least {
		t.Errorf("the outcomes %+v are too one-sided to prove much", total)
	}
}

func limitedRules(random *rand.Rand) Rules { return withLimits(random, randomRules(random)) }

func TestRandomPairsAgreeWithPMARS(t *testing.T) {
	comparePMARS(t, "0.9.5", 1, 200, randomRules)
	comparePMARS(t, "0.9.5", 1, 200, limitedRules)
	comparePMARS(t, "0.9.2", 1, 100, randomRules)
}
