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
	"github.com/evolve/evolve/genome/vm42codec"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/koth"
	"github.com/evolve/evolve/sim/melee"
	"github.com/evolve/evolve/sim/redcode"
	"github.com/evolve/evolve/sim/robots"
	"github.com/evolve/evolve/sim/vm42"
)

var presets = slices.Concat(
	register(kothGame, koth.Presets(), withoutFiles(koth.New), kothcodec.New, []string{".red", ".rc"}, "koth"),
	register(redcodeGame, redcode.Presets(), withoutFiles(redcode.New), redcodec.New, []string{".red", ".rc"},
		"nano", "tiny", "94nop", "94", "88", "lp", "94b", "94x", "94t", "icws", "mp", "tinylp", "94m", "94xm"),
	register("vm42", vm42.Presets(), withoutFiles(vm42.New), vm42codec.New, []string{".s", ".cor"}, "vm42", "vm42-short"),
	register("robots", robots.Presets(), robots.New, robotcodec.New, []string{".robot"}, "robots"),
)

// A Reader gives a game a file that its rules name.
type Reader = func(path string) (sim.Source, error)

// A Preset is a game under one named set of rules.
type Preset struct {
	Name string
	Game string // its game's name
	// Endings are those of its warriors' files. Printed source has the first.
	Endings []string
	// Machine gives a pointer to a fresh copy of the preset's numbers, for a
	// config to change and New to take.
	Machine func() any
	New     func(machine any, read Reader) (sim.Game, error)
	Codec   func(game sim.Game, examples genome.Examples) genome.Codec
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
	hint := text.DidYouMean(name, Names())
	advice := strings.TrimSpace(hint + " The rules are " + strings.Join(Names(), ", "))
	return Preset{}, fmt.Errorf("there are no rules named %q: %s", name, advice)
}

func register[Rules any, Game sim.Game](
	game string, rules map[string]Rules,
	newGame func(Rules, Reader) (Game, error), newCodec func(Game, genome.Examples) genome.Codec,
	endings []string, names ...string,
) (presets []Preset) {
	for _, name := range names {
		presets = append(presets, Preset{
			Name:    name,
			Game:    game,
			Endings: endings,
			Machine: func() any { return new(rules[name]) },
			New: func(machine any, read Reader) (sim.Game, error) {
				game, err := newGame(*machine.(*Rules), read)
				if err != nil {
					return nil, err
				}
				return melee.Wrap(game), nil
			},
			Codec: func(game sim.Game, examples genome.Examples) genome.Codec {
				return newCodec(melee.Unwrap(game).(Game), examples)
			},
		})
	}
	return presets
}

func withoutFiles[Rules, Game any](newGame func(Rules) (Game, error)) func(Rules, Reader) (Game, error) {
	return func(rules Rules, _ Reader) (Game, error) { return newGame(rules) }
}
