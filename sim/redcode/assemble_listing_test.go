package redcode_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

var versions = []string{"0.9.5", "0.9.2"}

func gameOfPreset(t testing.TB, name string) *redcode.Game {
	t.Helper()
	return gameOfRules(t, redcode.Presets()[name])
}

func gameOfVersion(t testing.TB, preset, version string) *redcode.Game {
	t.Helper()
	rules := redcode.Presets()[preset]
	rules.PMARS = version
	return gameOfRules(t, rules)
}

func gameOfRules(t testing.TB, rules redcode.Rules) *redcode.Game {
	t.Helper()
	game, err := redcode.New(rules)
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// listing spells a warrior as pitfalls.json does.
func listing(game *redcode.Game, warrior sim.Warrior) []string {
	lines := []string{}
	w := warrior.(*redcode.Warrior)
	for address, in := range w.Instructions() {
		line := in.Format(game.Rules().CoreSize)
		if address == w.Start() {
			line = "START " + line
		}
		lines = append(lines, line)
	}
	return lines
}

var listedInstruction = regexp.MustCompile(`(?m)^(START| {5})  ([A-Z]{3}(?:\.[A-Z]+)?) +(\S) *(-?\d+), (\S) *(-?\d+)`)

// parseListing reads the output of pmars -r 0 into the form of listing.
func parseListing(output string) []string {
	lines := []string{}
	for _, m := range listedInstruction.FindAllStringSubmatch(output, -1) {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s %s%s, %s%s", m[1], m[2], m[3], m[4], m[5], m[6])))
	}
	return lines
}

// listedWarriors calls visit with each real warrior, its game and its listing by 0.9.2.
func listedWarriors(t *testing.T, visit func(game *redcode.Game, source sim.Source, listed string)) {
	t.Helper()
	root := testkit.Shared(t, "games/redcode")
	paths, _ := filepath.Glob(filepath.Join(root, "expected", "listings", "*", "*.lst"))
	if len(paths) < 213 {
		t.Fatalf("found %d listings, want 213", len(paths))
	}
	for _, path := range paths {
		folder, preset := filepath.Base(filepath.Dir(path)), "94"
		if folder == "nano" || folder == "tiny" {
			preset = folder
		}
		source := testkit.Source(t, filepath.Join(root, folder, strings.TrimSuffix(filepath.Base(path), ".lst")))
		visit(gameOfVersion(t, preset, "0.9.2"), source, testkit.Source(t, path).Text)
	}
}

func TestRealWarriorsGiveTheirListings(t *testing.T) {
	credits := regexp.MustCompile(`(?m)^Program "(.*)" \(length \d+\) by "(.*)"$`)
	listedWarriors(t, func(game *redcode.Game, source sim.Source, listed string) {
		warrior, warnings, err := game.Assemble(source, sim.Use{Alone: true})
		if err != nil {
			t.Error(err)
			return
		}
		for _, warning := range warnings {
			t.Log(warning)
		}
		if diff := cmp.Diff(parseListing(listed), listing(game, warrior)); diff != "" {
			t.Errorf("%s (-pMARS +ours):\n%s", source.Name, diff)
		}
		want, header := credits.FindStringSubmatch(listed), warrior.Header()
		if name := strings.TrimSpace(want[1]); name != header.Name && (name != "Unknown" || header.Name != "") {
			t.Errorf("%s: name %q, want %q", source.Name, header.Name, name)
		}
		if author := strings.TrimSpace(want[2]); author != header.Author && (author != "Anonymous" || header.Author != "") {
			t.Errorf("%s: author %q, want %q", source.Name, header.Author, author)
		}
	})
}

func TestAssemblerPitfalls(t *testing.T) {
	content, err := os.ReadFile(testkit.Shared(t, "games/redcode/expected/pitfalls.json"))
	if err != nil {
		t.Fatal(err)
	}
	var pitfalls struct {
		Assemble []struct {
			Name, Source      string
			Exit              int
			Listing, Messages []string
		}
	}
	if err := json.Unmarshal(content, &pitfalls); err != nil || len(pitfalls.Assemble) == 0 {
		t.Fatalf("no cases: %v", err)
	}
	game := gameOfVersion(t, "94", "0.9.2")
	for _, c := range pitfalls.Assemble {
		t.Run(c.Name, func(t *testing.T) {
			warrior, warnings, err := game.Assemble(sim.Source{Name: "a.red", Text: c.Source}, sim.Use{Alone: true})
			if (err != nil) != (c.Exit != 0) {
				t.Fatalf("error %v, but pMARS exits with %d", err, c.Exit)
			}
			if err != nil {
				return
			}
			if diff := cmp.Diff(c.Listing, listing(game, warrior)); diff != "" {
				t.Errorf("(-pMARS +ours):\n%s", diff)
			}
			if len(c.Messages) > 0 && len(warnings) == 0 {
				t.Errorf("no warning, but pMARS says %q", c.Messages)
			}
		})
	}
}
