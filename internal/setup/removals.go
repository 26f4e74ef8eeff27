package setup

import (
	"context"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/improve"
	"github.com/evolve/evolve/genome/parts"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// Removals lists the warriors that are one line shorter than a warrior.
type Removals func(warrior sim.Warrior) []sim.Warrior

// Shortenable gives a stored warrior in a form that knows which lines the user has frozen: in a file
// that is improved, in a seed or in a part. Its removals leave those lines in.
func (r *Rules) Shortenable(ctx context.Context, inputs runs.Inputs, stored runs.Warrior) (sim.Warrior, Removals, error) {
	plain := r.Preset.Codec(r.Game, genome.Examples{})
	codec, err := r.Codec(ctx, inputs)
	if err != nil {
		return nil, nil, err
	}
	if designer, ok := codec.(genome.Designer); ok && stored.Genome != "" {
		design, err := designer.Restore(stored.Genome)
		if _, improves := codec.(*improve.Codec); improves {
			return design, codec.Removals, err
		} else if _, hasParts := design.(genome.Composite); hasParts && err == nil && design.Code() == stored.Code {
			return design.Program(), parts.UnfrozenRemovals(design), nil
		}
	}
	for _, seed := range inputs.Seeds {
		if seed.Role != runs.Start || seed.Code != stored.Code {
			continue
		}
		// A seed may be anybody's file, so a stray ;freeze in it is no fault.
		if file, err := improve.New(r.Game, plain, sim.Source{Text: seed.Source}); err == nil && file.HasFrozenLines() {
			return file.Original(), file.Removals, nil
		}
	}
	warrior, err := r.Game.Decode(stored.Code)
	if err != nil {
		return nil, nil, err
	}
	return r.Simplify(warrior), plain.Removals, nil
}
