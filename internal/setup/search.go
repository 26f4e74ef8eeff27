package setup

import (
	"context"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/improve"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/search"
	"github.com/evolve/evolve/sim"
)

// SearchFor is the search that a run's config and inputs ask for. Its hill ends with the
// sparring partners.
func (r *Rules) SearchFor(ctx context.Context, inputs runs.Inputs) (search.Setup, error) {
	hill, err := r.Hill(slices.Concat(inputs.Opponents, inputs.Seeds), runs.OnHill, runs.Champion, runs.Sparring)
	if err != nil {
		return search.Setup{}, err
	}
	codec, err := r.Codec(ctx, inputs)
	if err != nil {
		return search.Setup{}, err
	}
	seeds, err := r.warriors(inputs.Seeds, runs.Start)
	if err != nil {
		return search.Setup{}, err
	}
	if improver, ok := codec.(*improve.Codec); ok {
		seeds = []sim.Warrior{improver.Original()}
	}
	operators, err := r.operators(codec)
	return r.SearchOf(hill, configuredCodec{codec, operators}, seeds), err
}

// SearchOf is the config's search on any hill. It needs the config to have its seed.
func (r *Rules) SearchOf(hill *fitness.Hill, codec genome.Codec, seeds []sim.Warrior) search.Setup {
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

// Codec is the one that breeds the warriors of a run with those inputs. It checks their parts.
func (r *Rules) Codec(ctx context.Context, inputs runs.Inputs) (_ genome.Codec, err error) {
	if r.knownCodec != nil {
		return r.knownCodec, nil
	}
	var examples genome.Examples
	if examples.Fragments, err = r.warriors(inputs.Seeds, runs.Fragment); err != nil {
		return nil, err
	}
	if r.Config.Search.LearnPriors {
		if examples.Priors, err = r.warriors(firstOpponents(inputs), runs.OnHill); err != nil {
			return nil, err
		}
	}
	codec, err := r.Preset.CodecWith(ctx, r.Game, storedLibrary(inputs), examples)
	if err == nil {
		codec, err = r.improving(codec, inputs)
	}
	if err != nil {
		return nil, err
	}
	r.knownCodec = codec
	return codec, nil
}

// firstOpponents are those that a run began with. Its codec stays the same when its hill changes.
func firstOpponents(inputs runs.Inputs) (first []runs.Entrant) {
	for _, opponent := range inputs.Opponents {
		if opponent.Joined == 0 {
			opponent.Retired = false
			first = append(first, opponent)
		}
	}
	return first
}

func (r *Rules) warriors(entrants []runs.Entrant, role runs.Role) ([]sim.Warrior, error) {
	opponents, err := r.Opponents(entrants, role)
	return WarriorsOf(opponents), err
}
