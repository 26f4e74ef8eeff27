package search

import (
	"cmp"
	"hash/fnv"
	"math"
	"slices"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// A merit is all that decides whether a warrior has a place on an island.
type merit struct {
	_ struct{} `cbor:",toarray"`
	// Shape is a hash, and no island holds two warriors of one.
	Shape   uint64
	Fitness float64
}

func (p *Plan) shapeOf(warrior sim.Warrior) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(genome.Shape(p.Codec, warrior)))
	return hash.Sum64()
}

// barFor is the fitness that a warrior must beat on an island of that size, whose members are best
// first: that of the one with its shape, or else of the worst, if there is no room.
func barFor(shape uint64, size int, members []merit) float64 {
	switch rival := slices.IndexFunc(members, func(m merit) bool { return m.Shape == shape }); {
	case rival >= 0:
		return members[rival].Fitness
	case len(members) < size:
		return math.Inf(-1)
	}
	return members[len(members)-1].Fitness
}

// survivors gives the best of each shape, and of those as many as there is room for, best
// first. Of equals, the earlier stays ahead.
func survivors[M any](size int, meritOf func(M) merit, groups ...[]M) []M {
	all := slices.Concat(groups...)
	seen := make(map[uint64]bool, len(all))
	slices.SortStableFunc(all, func(x, y M) int { return cmp.Compare(meritOf(y).Fitness, meritOf(x).Fitness) })
	all = slices.DeleteFunc(all, func(m M) bool {
		again := seen[meritOf(m).Shape]
		seen[meritOf(m).Shape] = true
		return again
	})
	return all[:min(len(all), size)]
}
