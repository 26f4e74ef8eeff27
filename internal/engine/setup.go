package engine

import (
	"errors"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/improve"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/search"
	"github.com/evolve/evolve/sim"
)

// setup is the search that a run's config and inputs ask for. Its hill ends with the
// sparring partners.
func (r *Rules) setup(inputs runs.Inputs) (search.Setup, error) {
	hill, err := r.Hill(slices.Concat(inputs.Opponents, inputs.Seeds), runs.OnHill, runs.Champion, runs.Sparring)
	if err != nil {
		return search.Setup{}, err
	}
	codec, err := r.codec(inputs)
	if err != nil {
		return search.Setup{}, err
	}
	seeds, err := r.warriors(inputs.Seeds, runs.Start)
	if improver, ok := codec.(*improve.Codec); ok {
		seeds = []sim.Warrior{improver.Original()}
	}
	if len(r.Operators) > 0 {
		codec = extendedCodec{codec, r.Operators}
	}
	return r.setupOf(hill, codec, seeds), err
}

// setupOf needs the config to have its seed.
func (r *Rules) setupOf(hill *fitness.Hill, codec genome.Codec, seeds []sim.Warrior) search.Setup {
	c := r.Config
	return search.Setup{
		Plan: search.Plan{
			Settings: c.Search.Settings, Sampling: c.Fitness.Sampling, Seed: uint64(*c.Search.Seed),
			Codec: codec, Objective: c.Fitness.Objective, Seeds: seeds, KeepRejects: c.Storage.KeepRejects,
		},
		Game: r.Game, Hill: hill, Racing: c.Fitness.Racing, Opening: c.Fitness.Opening, Caution: c.Fitness.Caution,
		WorkPerSecond: r.Preset.WorkPerSecond(),
	}
}

func (r *Rules) codec(inputs runs.Inputs) (_ genome.Codec, err error) {
	if r.knownCodec != nil {
		return r.knownCodec, nil
	}
	var lore genome.Lore
	if lore.Fragments, err = r.warriors(inputs.Seeds, runs.Fragment); err != nil {
		return nil, err
	}
	if r.Config.Search.LearnPriors {
		if lore.Priors, err = r.warriors(inputs.Opponents, runs.OnHill); err != nil {
			return nil, err
		}
	}
	codec, err := r.Preset.CodecWith(r.Game, storedParts(inputs), lore)
	if err == nil {
		codec, err = r.improving(codec, inputs)
	}
	if err != nil {
		return nil, err
	}
	r.knownCodec = codec
	return codec, nil
}

func (r *Rules) warriors(entrants []runs.Entrant, role runs.Role) ([]sim.Warrior, error) {
	opponents, err := r.decode(entrants, role)
	return warriorsOf(opponents), err
}

// An extendedCodec has more operators than its codec.
type extendedCodec struct {
	genome.Codec
	more []genome.Operator
}

func (c extendedCodec) Operators() []genome.Operator {
	return slices.Concat(c.Codec.Operators(), c.more)
}

func (c extendedCodec) Restore(saved string) (genome.Design, error) {
	if designer, ok := c.Codec.(genome.Designer); ok {
		return designer.Restore(saved)
	}
	return nil, errors.New("this game has no designs")
}
