package games

import (
	"context"
	"fmt"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/parts"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/melee"
	"github.com/evolve/evolve/sim/redcode"
)

// BuiltinParts gives the parts that come with the preset's game, which only Redcode has.
func (p Preset) BuiltinParts() []sim.Source {
	if p.Game != redcodeGame {
		return nil
	}
	return parts.Builtin()
}

// ForParts gives the preset's game as package parts takes it.
func (p Preset) ForParts(game sim.Game) (*redcode.Game, error) {
	plain, ok := melee.Unwrap(game).(*redcode.Game)
	if !ok {
		return nil, fmt.Errorf("parts are for Redcode, not for %s", p.Game)
	}
	return plain, nil
}

// CodecWith is Codec for warriors that are joined from a library's parts, if it has any.
func (p Preset) CodecWith(ctx context.Context, game sim.Game, library parts.Library, examples genome.Examples) (genome.Codec, error) {
	if len(library.Sources) == 0 {
		return p.Codec(game, examples), nil
	}
	plain, err := p.ForParts(game)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", library.Sources[0].Name, err)
	}
	return parts.Load(ctx, plain, library, examples)
}
