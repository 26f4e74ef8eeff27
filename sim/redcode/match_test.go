package redcode

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

func writeLineUp(t testing.TB, folder string, game *Game, lineUp []*Warrior) (files []string) {
	t.Helper()
	for side, warrior := range lineUp {
		files = append(files, filepath.Join(folder, strconv.Itoa(side)))
		if err := os.WriteFile(files[side], []byte(listing(game, warrior)), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return files
}

func playMatch(t testing.TB, game *Game, lineUp []*Warrior, match Match) []Standing {
	t.Helper()
	standings, err := game.PlayMatch(t.Context(), asSim(lineUp), match)
	if err != nil {
		t.Fatal(err)
	}
	return standings
}

// kothFormat spells standings as `pmars -k` does.
func kothFormat(standings []Standing) string {
	var text strings.Builder
	for _, standing := range standings {
		counts, score := strings.Trim(fmt.Sprint(standing.Survived), "[]"), 0
		for i, rounds := range standing.Survived {
			score += rounds * ((len(standings)*len(standings) - 1) / (i + 1))
		}
		if len(standings) == 2 {
			fmt.Fprintln(&text, counts)
		} else {
			fmt.Fprintln(&text, score, counts, standing.Died)
		}
	}
	return text.String()
}

func randomMatch(random *rand.Rand, game *Game, mostRounds int) (match Match, options []string) {
	match = Match{Rounds: 1 + random.IntN(mostRounds), Workers: 1 + random.IntN(3), Permute: game.Players() == 2 && random.IntN(2) == 0}
	switch random.IntN(4) {
	case 0:
		match.Fixed = true
	case 1:
		match.Position = "key" + strconv.Itoa(random.IntN(100))
		if !match.Permute {
			match.Position += strings.Repeat("xy", random.IntN(6))
		}
	default:
		match.Position = strconv.Itoa(game.rules.Distance + random.IntN(1<<random.IntN(30)))
	}
	options = []string{"-r", strconv.Itoa(match.Rounds), "-F", match.Position}
	if match.Fixed {
		options = append(options[:2], "-f")
	}
	if match.Permute {
		options = append(options, "-P")
	}
	return match, options
}

// neverEnds says that pMARS would never end one of a match's rounds.
func neverEnds(t testing.TB, game *Game, lineUp []*Warrior, match Match) bool {
	placer, err := newPlacer(game.rules, lineUp, match)
	if err != nil {
		t.Fatal(err)
	}
	memory := newPSpace(game.rules, len(lineUp))
	memory.reset(lineUp...)
	player, seatings, endings := newPlayer(game.rules, memory), make([]seating, 1), make([]ending, 1)
	for range match.Rounds {
		placer.seat(&seatings[0])
		if err := player.play(t.Context(), lineUp, seatings, endings); err != nil {
			t.Fatal(err)
		}
		if endings[0].Turns > int64(len(lineUp)*game.rules.Cycles) && survivorCount(endings[0]) > 1 {
			return true
		}
	}
	return false
}

func smallMeleeRules(random *rand.Rand) Rules {
	return meleeRules(random, []int{2, 3, 4, 8, 8, MaxPlayers}[random.IntN(6)])
}

func compareMatches(t *testing.T, seed uint64, matches, mostRounds int, draw func(*rand.Rand) Rules) {
	pmars, folder := testkit.PMARSVersion(t, "0.9.5"), t.TempDir()
	random, skipped := rand.New(rand.NewPCG(seed, 10)), 0
	for i := range matches {
		game := mustGame(t, draw(random))
		lineUp := randomLineUp(t, random, game)
		match, options := randomMatch(random, game, mostRounds)
		if neverEnds(t, game, lineUp, match) {
			skipped++
			continue
		}
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		arguments := append(append(pmarsSettings(game.rules), options...), writeLineUp(t, folder, game, lineUp)...)
		want, err := exec.CommandContext(ctx, pmars, arguments...).Output()
		cancel()
		if got := kothFormat(playMatch(t, game, lineUp, match)); err != nil || got != string(want) {
			t.Fatalf("match %d, %v: got\n%sand from pMARS (%v)\n%s", i, arguments, got, err, want)
		}
	}
	if skipped > matches/10 {
		t.Errorf("only %d of %d matches end", matches-skipped, matches)
	}
}

func TestMatchesAgreeWithPMARS(t *testing.T) { compareMatches(t, 1, 150, 30, smallMeleeRules) }

func TestALoneWarriorCountsAsPMARSCountsIt(t *testing.T) {
	game := mustGame(t, Presets()["nano"])
	for _, source := range []string{"dat 0", impSource} {
		lineUp := []*Warrior{assemble(t, game, source)}
		want, _ := runPMARS(t, testkit.PMARSVersion(t, "0.9.5"), game.rules, "-r", "3", writeLineUp(t, t.TempDir(), game, lineUp)[0])
		if got := kothFormat(playMatch(t, game, lineUp, Match{Rounds: 3})); got != want {
			t.Errorf("%q: got %q, want %q", source, got, want)
		}
	}
}

func TestADeathInTheLastTurnPlaysOn(t *testing.T) {
	game := mustGame(t, Rules{CoreSize: 80, Cycles: 1, Processes: 1, Length: 5, Distance: 5})
	sitter, late, dead := assemble(t, game, "jmp 0"), assemble(t, game, "djn 0, #50"), assemble(t, game, "dat 0")
	match, died := Match{Rounds: 1, Position: "1000"}, Standing{Survived: []int{0, 0, 0}, Died: 1}

	lineUp := []*Warrior{sitter, late, dead}
	want, _ := runPMARS(t, testkit.PMARSVersion(t, "0.9.5"), game.rules, append([]string{"-F", "1000"}, writeLineUp(t, t.TempDir(), game, lineUp)...)...)
	if got := playMatch(t, game, lineUp, match); kothFormat(got) != want || !reflect.DeepEqual(got[1], died) {
		t.Errorf("got %v, and from pMARS %q", got, want)
	}

	tied := Standing{Survived: []int{0, 1, 0}}
	if got := playMatch(t, game, []*Warrior{sitter, sitter, dead}, match); !reflect.DeepEqual(got, []Standing{tied, tied, died}) {
		t.Errorf("where pMARS never ends, got %v", got)
	}
}

func TestBadMatchesAreRefused(t *testing.T) {
	game := mustGame(t, Presets()["nano"])
	imp := assemble(t, game, impSource)
	for _, c := range []struct {
		warriors int
		match    Match
		want     string
	}{
		{0, Match{}, "from 1 to 36"},
		{37, Match{}, "from 1 to 36"},
		{17, Match{}, "too small for 17 warriors"},
		{3, Match{Permute: true}, "two warriors"},
		{2, Match{Rounds: -1}, "rounds is -1"},
		{2, Match{Position: "4"}, "at least the distance, 5"},
		{2, Match{Position: "2000000000", Permute: true}, "too large"},
	} {
		warriors := make([]sim.Warrior, c.warriors)
		for i := range warriors {
			warriors[i] = imp
		}
		if _, err := game.PlayMatch(t.Context(), warriors, c.match); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%d warriors, %+v: got %v, want %q", c.warriors, c.match, err, c.want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := game.PlayMatch(ctx, []sim.Warrior{imp, imp}, Match{Rounds: 1 << 30}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}

func TestOnlyALongMatchGetsMoreWorkers(t *testing.T) {
	nano, cores := mustGame(t, Presets()["nano"]), runtime.GOMAXPROCS(0)
	longest := mustGame(t, Rules{CoreSize: 8000, Cycles: MaxCycles, Processes: 8000, Length: 100, Distance: 100})
	for _, c := range [][2]int{
		{nano.usefulWorkers(2, 142), 1},
		{nano.usefulWorkers(2, 200), min(2, cores)},
		{longest.usefulWorkers(MaxPlayers, math.MaxInt32), cores},
	} {
		if c[0] != c[1] {
			t.Errorf("got %d workers, want %d", c[0], c[1])
		}
	}
}
