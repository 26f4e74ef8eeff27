package search

import (
	"cmp"
	"hash/fnv"
	"math"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// A merit is all that decides whether a warrior has a place on an island.
type merit struct {
	_ struct{} `cbor:",toarray"`
	// Shape is a hash, and no island holds two warriors of one.
	Shape   uint64
	Fitness float64
	// Defensive says that it ties most of the battles that it does not win, as papers do.
	Defensive bool
}

func (p *Plan) shapeOf(warrior sim.Warrior) uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(genome.Shape(p.Codec, warrior)))
	return hash.Sum64()
}

func meritOf(shape uint64, evidence *fitness.Evidence) merit {
	return merit{Shape: shape, Fitness: evidence.Rating.Fitness, Defensive: evidence.Count(sim.Tie) > evidence.Count(sim.Loss)}
}

// An admission is an island's rule for who stays.
type admission struct {
	Size int
	// Bonus is added to the fitness of defensive warriors, and may be negative.
	Bonus float64
}

// bonusFor levels the best defensive warrior with the best other, as far as the handicap goes.
// Otherwise the kind that is quicker to tune would take every place.
func bonusFor(merits []merit, handicap float64) float64 {
	best := map[bool]float64{false: -math.MaxFloat32, true: -math.MaxFloat32}
	for _, m := range merits {
		best[m.Defensive] = max(best[m.Defensive], m.Fitness)
	}
	return min(max(best[false]-best[true], -handicap), handicap)
}

func (a admission) worth(m merit) float64 {
	if m.Defensive {
		return m.Fitness + a.Bonus
	}
	return m.Fitness
}

// bar is the fitness that a warrior like that must beat, among members that are best first: that
// of the one with its shape, or else of the worst, if there is no room.
func (a admission) bar(members []merit, like merit) float64 {
	rival := slices.IndexFunc(members, func(m merit) bool { return m.Shape == like.Shape })
	switch {
	case rival < 0 && len(members) < a.Size:
		return math.Inf(-1)
	case rival < 0:
		rival = len(members) - 1
	}
	if members[rival].Defensive == like.Defensive {
		return members[rival].Fitness
	}
	like.Fitness = 0
	return a.worth(members[rival]) - a.worth(like)
}

// survivors gives the best of each shape, and of those as many as there is room for, best
// first. Of equals, the earlier stays ahead.
func survivors[M any](a admission, meritOf func(M) merit, groups ...[]M) []M {
	all, seen := slices.Concat(groups...), map[uint64]bool{}
	slices.SortStableFunc(all, func(x, y M) int { return cmp.Compare(a.worth(meritOf(y)), a.worth(meritOf(x))) })
	all = slices.DeleteFunc(all, func(m M) bool {
		again := seen[meritOf(m).Shape]
		seen[meritOf(m).Shape] = true
		return again
	})
	return all[:min(len(all), a.Size)]
}
