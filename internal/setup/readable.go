package setup

import (
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/parts"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/melee"
)

// A labeller is a game that can print a warrior with labels.
type labeller interface {
	PrintLabelled(warrior sim.Warrior, header sim.Header) string
}

// A seedPrinter is a game that can print a warrior with the labels and comments of a seed.
type seedPrinter interface {
	PrintLikeSeed(warrior sim.Warrior, header sim.Header, seeds []sim.Source) string
}

// Readable gives a warrior's source for a person to read. That is its design's, if it is
// still the warrior that was stored.
func (r *Rules) Readable(
	inputs runs.Inputs, stored runs.Warrior, warrior sim.Warrior, header sim.Header,
) (string, error) {
	if stored.Genome != "" {
		design, err := r.restore(inputs, stored.Genome)
		if err == nil && r.Simplify(design.Program()).Code() == warrior.Code() {
			return design.Source(header), nil
		}
	}
	switch game := melee.Unwrap(r.Game).(type) {
	case seedPrinter:
		var seeds []sim.Source
		for _, seed := range inputs.Seeds {
			if seed.Role == runs.Start {
				seeds = append(seeds, sim.Source{Name: seed.Name, Text: seed.Source})
			}
		}
		return game.PrintLikeSeed(warrior, header, seeds), nil
	case labeller:
		return game.PrintLabelled(warrior, header), nil
	}
	return r.Game.Print(warrior, header), nil
}

// restore rebuilds one design of a run, without the time that [Rules.Codec] takes to check every part.
func (r *Rules) restore(inputs runs.Inputs, saved string) (genome.Design, error) {
	if improver, err := r.improver(inputs); err != nil {
		return nil, err
	} else if improver != nil {
		return improver.Restore(saved)
	}
	game, err := r.Preset.ForParts(r.Game)
	if err != nil {
		return nil, err
	}
	return parts.Restore(game, storedLibrary(inputs).Sources, saved)
}
