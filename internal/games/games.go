// Package games is the registry: it knows every game by the names of its presets.
package games

import (
	"fmt"
	"slices"
	"strings"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/kothcodec"
	"github.com/evolve/evolve/genome/redcodec"
	"github.com/evolve/evolve/genome/robotcodec"
	"github.com/evolve/evolve/internal/text"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/koth"
	"github.com/evolve/evolve/sim/redcode"
	"github.com/evolve/evolve/sim/robots"
)

var presets = slices.Concat(
	register(koth.Presets(), withoutFiles(koth.New), kothcodec.New, []string{".red", ".rc"}, "koth"),
	register(redcode.Presets(), withoutFiles(redcode.New), redcodec.New, []string{".red", ".rc"}, "nano", "tiny", "94nop", "94", "88", "lp"),
	register(robots.Presets(), robots.New, robotcodec.New, []string{".robot"}, "robots"),
)

// A Reader gives a game a file that its rules name.
type Reader = func(path string) (sim.Source, error)

// A Preset is a game under one named set of rules.
type Preset struct {
	Name string
	// Endings are those of its warriors' files. Printed source has the first.
	Endings []string
	// Machine gives a pointer to a fresh copy of the preset's numbers, for a
	// config to change and New to take.
	Machine func() any
	New     func(machine any, read Reader) (sim.Game, error)
	Codec   func(game sim.Game, lore genome.Lore) genome.Codec
}

// Names lists the presets.
func Names() []string {
	names := make([]string, len(presets))
	for i, preset := range presets {
		names[i] = preset.Name
	}
	return names
}

// Find gives the preset of that name, in any letter case.
func Find(name string) (Preset, error) {
	for _, preset := range presets {
		if strings.EqualFold(preset.Name, name) {
			return preset, nil
		}
	}
	return Preset{}, fmt.Errorf("there are no rules named %q: did you mean %s? The rules are %s",
		name, text.Nearest(name, Names()), strings.Join(Names(), ", "))
}

func register[Rules any, Game sim.Game](
	rules map[string]Rules, newGame func(Rules, Reader) (Game, error), newCodec func(Game, genome.Lore) genome.Codec,
	endings []string, names ...string,
) (presets []Preset) {
	for _, name := range names {
		presets = append(presets, Preset{
			Name:    name,
			Endings: endings,
			Machine: func() any { return new(rules[name]) },
			New:     func(machine any, read Reader) (sim.Game, error) { return newGame(*machine.(*Rules), read) },
			Codec:   func(game sim.Game, lore genome.Lore) genome.Codec { return newCodec(game.(Game), lore) },
		})
	}
	return presets
}

func withoutFiles[Rules, Game any](newGame func(Rules) (Game, error)) func(Rules, Reader) (Game, error) {
	return func(rules Rules, _ Reader) (Game, error) { return newGame(rules) }
}
