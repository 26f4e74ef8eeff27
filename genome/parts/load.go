package parts

import (
	"context"
	"slices"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// A Library is the parts of a run.
type Library struct {
	// Sources keep their order, by which genomes refer to them.
	Sources []sim.Source
	// Required names the sources that every design has. The codec then makes only designs.
	Required []string
}

// New is [Load] for these sources, with no way to cancel it.
func New(game *redcode.Game, sources []sim.Source, examples genome.Examples) (genome.Designer, error) {
	return Load(context.Background(), game, Library{Sources: sources}, examples)
}

// Load makes the codec that joins a library's parts.
//
// A part that no design can hold is a [*sim.Error], unless it is one of [Builtin] that is not
// required, which is left out. With no engine that fits, the codec breeds just as [redcodec.New] does.
func Load(ctx context.Context, game *redcode.Game, library Library, examples genome.Examples) (genome.Designer, error) {
	c := newCodec(game, examples)
	if err := c.read(ctx, library); err != nil {
		return nil, err
	}
	err := c.admit(ctx, func(p *part, fault *sim.Error) error {
		if p.isSpare() {
			return nil
		}
		return fault
	})
	if err == nil {
		err = c.require(slices.DeleteFunc(slices.Clone(c.parts), func(p *part) bool { return !p.required }))
	}
	if err != nil {
		return nil, err
	}
	return c, nil
}

// Restore rebuilds one design that was bred from these sources. It is much quicker than
// [Load], since it does not try each part in designs.
func Restore(game *redcode.Game, sources []sim.Source, saved string) (genome.Design, error) {
	c := newCodec(game, genome.Examples{})
	if err := c.read(context.Background(), Library{Sources: sources}); err != nil {
		return nil, err
	}
	c.offer(slices.DeleteFunc(slices.Clone(c.parts), func(p *part) bool { return c.breaksRules(p, nil) != nil }))
	return c.Restore(saved)
}

func (c *codec) read(ctx context.Context, library Library) error {
	c.root = newRoot()
	for i, source := range library.Sources {
		if err := ctx.Err(); err != nil {
			return err
		}
		p, err := c.parsePart(source)
		if err != nil {
			return err
		}
		p.index, p.required = i, slices.Contains(library.Required, source.Name)
		c.parts = append(c.parts, p)
	}
	return nil
}
