package redcode

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

func profileOf(t *testing.T, preset, source string) sim.Profile {
	game := mustGame(t, Presets()[preset])
	return game.NewArena().Profile(assemble(t, game, source))
}

func TestOnlyAnEarlyDeathIsDoom(t *testing.T) {
	for source, want := range map[string]bool{
		"mov 0, 5":                          true,
		"mov 2, <2\ndjn -1, #5\ndat 0":      true,
		"mov 2, <2\ndjn -1, #25\ndat 0, -3": false,
		impSource:                           false,
		counterSource:                       false,
	} {
		if got := profileOf(t, "nano", source).Doomed; got != want {
			t.Errorf("%q: doomed is %v", source, got)
		}
	}
}

func TestLiveIgnoresOnlyDeadCode(t *testing.T) {
	const scanner = "add #7, 1\njmz -1, 50\nmov 2, @-1\njmp -3\n"
	live := profileOf(t, "94nop", scanner+"dat 1, 1\ndat 2, 2").Live
	if profileOf(t, "94nop", scanner+"dat 1, 1\nspl 3, 3").Live != live {
		t.Error("a line that nothing uses changed the hash")
	}
	if profileOf(t, "94nop", scanner+"spl 1, 1\ndat 2, 2").Live == live {
		t.Error("a bomb that waits for an opponent did not change the hash")
	}
}

func TestBehaviourTellsStrategiesApart(t *testing.T) {
	paper := profileOf(t, "94nop", "spl 1\nspl 1\nspl @0, 1200\nmov }-1, >-1\nspl @0, 2300\nmov }-1, >-1").Behaviour
	dwarf, sitter := profileOf(t, "94nop", dwarfSource).Behaviour, profileOf(t, "94nop", "jmp 0").Behaviour
	if paper[0] <= dwarf[0] || dwarf[1] <= sitter[1] || dwarf[2] <= sitter[2] {
		t.Errorf("paper %v, dwarf %v, sitter %v", paper, dwarf, sitter)
	}
}

func TestProfilesAreInRangeAndOweNothingToTheLastOne(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 5))
	for range 100 {
		game := mustGame(t, randomRules(random))
		arena := game.NewArena()
		for range 5 {
			warrior := randomWarrior(t, random, game)
			got, want := arena.Profile(warrior), game.NewArena().Profile(warrior)
			if b := got.Behaviour; got != want || !(min(b[0], b[1], b[2]) >= 0 && max(b[0], b[1], b[2]) <= 1) {
				t.Fatalf("got %+v, and in a new arena %+v\n%s", got, want, listing(game, warrior))
			}
		}
	}
}

// realWarriors assembles the folder of other people's warriors that is named for a preset.
func realWarriors(t testing.TB, preset string) (*Game, []*Warrior) {
	game, folder := mustGame(t, Presets()[preset]), testkit.Shared(t, "games/redcode/"+preset)
	files, err := os.ReadDir(folder)
	if err != nil || len(files) == 0 {
		t.Fatalf("no warriors in %s: %v", folder, err)
	}
	var warriors []*Warrior
	for _, file := range files {
		warriors = append(warriors, assemble(t, game, testkit.Source(t, filepath.Join(folder, file.Name())).Text))
	}
	return game, warriors
}

func TestNoRealWarriorIsDoomed(t *testing.T) {
	for _, preset := range []string{"nano", "tiny", "94nop"} {
		game, warriors := realWarriors(t, preset)
		arena := game.NewArena()
		for _, warrior := range warriors {
			if arena.Profile(warrior).Doomed {
				t.Errorf("%s is doomed on %s", warrior.header.Name, preset)
			}
		}
	}
}
