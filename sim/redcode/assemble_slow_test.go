//go:build slow

package redcode_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

func TestSlowGeneratedSourcesAssembleAsInPMARS(t *testing.T) {
	t.Parallel()
	compareGeneratedSources(t, 2, 6_000)
}

func TestSlowMutatedWarriorsAssembleAsInPMARS(t *testing.T) {
	t.Parallel()
	pmars, icws88, built := newReference(t), gameOfPreset(t, "88"), 0
	writer := sourceWriter{Rand: rand.New(rand.NewPCG(3, 94))}
	listedWarriors(t, func(game *redcode.Game, source sim.Source, _ string) {
		pmars.agree(t, icws88, source.Text)
		rules := game.Rules()
		for range 12 {
			rules.PMARS = writer.pick(versions...)
			if pmars.agree(t, gameOfRules(t, rules), writer.mutate(source.Text)) {
				built++
			}
		}
	})
	if t.Logf("%d mutants were good", built); built < 500 {
		t.Error("too few to compare")
	}
}

func TestSlowEveryRealWarriorListsAsInPMARS(t *testing.T) {
	t.Parallel()
	pmars, files := newReference(t), 0
	presetFolder := regexp.MustCompile(`/(nano|tiny|88|lp)/`)
	visit := func(path string, _ fs.DirEntry, err error) error {
		if ending := strings.ToLower(filepath.Ext(path)); err != nil || ending != ".red" && ending != ".rc" {
			return err
		}
		preset, source := "94", testkit.Source(t, path)
		if found := presetFolder.FindStringSubmatch(filepath.ToSlash(path)); found != nil {
			preset = found[1]
		}
		readings := map[string]bool{}
		for _, version := range versions {
			game := gameOfVersion(t, preset, version)
			warrior, warnings, err := game.Assemble(source, sim.Use{Alone: true})
			output, messages, verdict := pmars.list(t, game.Rules(), source.Text)
			if errors.Is(verdict, errNoVerdict) {
				output, messages, verdict = pmars.list(t, gameOfVersion(t, preset, "0.9.2").Rules(), source.Text)
			}
			if (err == nil) != (verdict == nil) || err == nil && !sameListing(game, warrior, output) {
				t.Errorf("%s lists otherwise in pMARS %s: %v\n%s", path, version, err, messages)
			}
			if readings[strings.Join(parseListing(output), "\n")] = true; len(readings) > 1 && !strings.Contains(fmt.Sprint(warnings), "0.9.5") {
				t.Errorf("%s gets no warning, though the versions differ on it", path)
			}
		}
		files++
		return nil
	}
	for _, folder := range []string{"games/redcode", "games/field"} {
		if err := filepath.WalkDir(testkit.Shared(t, folder), visit); err != nil {
			t.Fatal(err)
		}
	}
	if t.Logf("%d files", files); files < 1500 {
		t.Error("too few to compare")
	}
}
