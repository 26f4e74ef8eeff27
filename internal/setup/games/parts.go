package games

import (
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

// CodecWith is Codec for warriors that are joined from those parts, if there are any.
func (p Preset) CodecWith(game sim.Game, sources []sim.Source, examples genome.Examples) (genome.Codec, error) {
	if len(sources) == 0 {
		return p.Codec(game, examples), nil
	}
	plain, ok := melee.Unwrap(game).(*redcode.Game)
	if !ok {
		return nil, fmt.Errorf("%s: parts are for Redcode, not for %s", sources[0].Name, p.Game)
	}
	return parts.New(plain, sources, examples)
}
