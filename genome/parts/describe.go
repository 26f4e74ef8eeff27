package parts

import (
	"context"
	"errors"
	"slices"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// A Description is what a part's file says of itself, and whether the part can be used.
type Description struct {
	File, Name, Author string
	// Origin is its "technique: …", "bred by: …" or "from: …" comment.
	Origin string
	Roles  []string
	// Fault says why no design can hold it, or is nil.
	Fault *sim.Error
}

// Check tries each source as [Load] does, but goes on past the bad ones.
func Check(ctx context.Context, game *redcode.Game, sources []sim.Source) ([]Description, error) {
	c := newCodec(game, genome.Examples{})
	c.root = newRoot()
	descriptions := make([]Description, len(sources))
	for i, source := range sources {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		p, err := c.parsePart(source)
		if fault, located := errors.AsType[*sim.Error](err); located {
			descriptions[i] = Description{File: source.Name, Fault: fault}
			continue
		} else if err != nil {
			return nil, err
		}
		descriptions[i] = Description{File: source.Name, Name: p.name, Author: p.author, Origin: p.origin, Roles: p.roles}
		p.index, c.parts = i, append(c.parts, p)
	}
	return descriptions, c.admit(ctx, func(p *part, fault *sim.Error) error {
		descriptions[p.index].Fault = fault
		return nil
	})
}

// Credits gives "NAME by AUTHOR" for each part that names an author, and is in one of these
// genomes. It passes over those that are damaged.
func Credits(game *redcode.Game, sources []sim.Source, genomes []string) ([]string, error) {
	c := newCodec(game, genome.Examples{})
	if err := c.read(context.Background(), Library{Sources: sources}); err != nil {
		return nil, err
	}
	var credits []string
	for _, saved := range genomes {
		tree, _ := parseGenome(saved, c.root, c.parts)
		for _, n := range tree.all() {
			if n.part.author != "" && !slices.Contains(credits, n.part.title()) {
				credits = append(credits, n.part.title())
			}
		}
	}
	return credits, nil
}
