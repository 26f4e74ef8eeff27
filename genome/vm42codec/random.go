package vm42codec

import (
	"math/rand/v2"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/vm42/isa"
)

func (c *codec) Random(r *rand.Rand) sim.Warrior {
	if r.IntN(8) != 0 {
		if colony := c.fit(r, c.randomPlan(r)); colony != nil {
			return colony
		}
	}
	// The loop is "live; ld %0, r16; zjmp", with a store before it that signs it.
	const signedLoop, signedLive = "\x03\x70\x01\x00\x06\x01\x00\x00\x00\x00\x02\x90\x00\x00\x00\x00\x10\x09\xff\xf4", 10
	warrior, err := c.game.Decode(signedLoop)
	if err != nil {
		warrior, _ = c.game.Decode(signedLoop[:signedLive])
	}
	return c.withIdioms(r, warrior, 2+r.IntN(12))
}

func (c *codec) randomPlan(r *rand.Rand) (p plan) {
	for t := range traits {
		p.redraw(r, t)
	}
	for _, part := range []trait{raids, backWall, frontWall} {
		p[part] *= r.IntN(2)
	}
	p[strikes] = min(r.IntN(4), 1)
	p[diggers] = max(p[diggers], r.IntN(2))
	if c.length < isa.MaxCode { // the outposts would fall short
		p[strikes], p[diggers] = 0, 0
	}
	return p
}

func (c *codec) withIdioms(r *rand.Rand, warrior sim.Warrior, count int) sim.Warrior {
	edits := append(idioms(), namedEdit{edit: (*child).insertRandom})
	for range count {
		if longer := c.breed(r, warrior.Code(), pick(r, edits).edit); longer != nil {
			warrior = longer
		}
	}
	return warrior
}
