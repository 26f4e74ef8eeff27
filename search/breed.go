package search

import (
	"math/rand/v2"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/sim"
)

// archiveIsland is the Island of a warrior bred from the archive.
const archiveIsland = -1

// A candidate is a child that waits for its verdict.
type candidate struct {
	warrior      sim.Warrior
	island       int
	origin       string
	operator     int // its index, or -1
	parent, mate *Individual
	// founder says that it competes for a place on an empty island.
	founder bool
	verdict fitness.Verdict
}

// A nursery breeds one generation, and lets no clone into it.
type nursery struct {
	*Search
	rates   []float64
	elites  []*Individual
	taken   map[string]bool
	entries []fitness.Entry
	slot    int
}

// Ask breeds the children of the next generation.
func (s *Search) Ask() []fitness.Entry {
	s.brood, s.racing = s.brood[:0], s.racing[:0]
	n := nursery{Search: s, rates: s.rates(), elites: s.archive.elites(), taken: make(map[string]bool, s.plan.Children)}
	for _, individual := range s.living() {
		n.taken[individual.Warrior.Code()] = true
	}
	s.beginReport(n.rates)

	if s.next == 0 {
		for i, seed := range s.plan.Seeds {
			n.add(candidate{warrior: seed, island: i % len(s.islands), origin: "seed", operator: -1, founder: true}, fitness.Entry{Sample: s.plan.Sample})
		}
	}
	fromArchive := 0
	if len(n.elites) > 0 {
		fromArchive = int(s.plan.ArchiveShare * float64(s.plan.Children))
	}
	for i, island := range s.islands {
		if len(island.members) == 0 {
			n.found(i, max(s.plan.Founders, island.size))
		} else {
			n.breed(i, portion(s.plan.Children-fromArchive, len(s.islands), i))
		}
	}
	n.explore(fromArchive)
	return n.entries
}

// found makes the candidates for an empty island. There is no bar to race them
// against, so [Search.Tell] sifts them.
func (n *nursery) found(index, count int) {
	n.fill(count, index, func(r *rand.Rand) (candidate, fitness.Entry) {
		child := n.random(r)
		if len(n.elites) > 0 {
			child = n.reseed(r, child.warrior, n.elites[r.IntN(len(n.elites))])
		}
		child.founder = true
		return child, fitness.Entry{Sample: n.islands[index].depth.Sample}
	})
}

// breed makes children from an island's members, to race for a place there.
func (n *nursery) breed(index, count int) {
	island := n.islands[index]
	choose := n.selector(island.members)
	n.fill(count, index, func(r *rand.Rand) (candidate, fitness.Entry) {
		entry := fitness.Entry{Sample: island.depth.Sample, Bar: island.bar()}
		if r.Float64() < n.plan.RandomShare {
			entry.Guide = island.members[len(island.members)-1].Card
			return n.random(r), entry
		}
		child := n.vary(r, choose)
		entry.Guide, entry.Parent = child.parent.Card, child.parent.Warrior
		return child, entry
	})
}

// explore makes children from the archive, to race for whichever niche they fit.
func (n *nursery) explore(count int) {
	choose := tournament(n.elites, 2)
	n.fill(count, archiveIsland, func(r *rand.Rand) (candidate, fitness.Entry) {
		child := n.vary(r, choose)
		return child, fitness.Entry{Sample: n.archive.Sample, ForNiche: true, Guide: child.parent.Card, Parent: child.parent.Warrior}
	})
}

// fill gives each of count slots a few tries at a child that is new.
func (n *nursery) fill(count, island int, conceive func(*rand.Rand) (candidate, fitness.Entry)) {
	const tries = 8
	for range count {
		r := n.stream(n.slot)
		n.slot++
		for range tries {
			child, entry := conceive(r)
			if child.island = island; n.add(child, entry) {
				break
			}
		}
	}
}

func (n *nursery) add(child candidate, entry fitness.Entry) bool {
	if child.warrior == nil || n.taken[child.warrior.Code()] {
		return false
	}
	n.taken[child.warrior.Code()] = true
	entry.Warrior = child.warrior
	n.racing = append(n.racing, len(n.brood))
	n.brood, n.entries = append(n.brood, child), append(n.entries, entry)
	return true
}

func (n *nursery) random(r *rand.Rand) candidate {
	return candidate{warrior: n.plan.Codec.Random(r), origin: "random", operator: -1}
}

// vary applies one operator. The child's warrior is nil where it did not apply.
func (n *nursery) vary(r *rand.Rand, choose selector) candidate {
	index := draw(r, n.rates)
	operator := n.operators[index]
	child := candidate{origin: operator.Name, operator: index, parent: choose(r)}
	if !operator.Crosses {
		child.warrior = operator.Apply(r, child.parent.Warrior, nil)
	} else if child.mate = choose(r); child.mate != child.parent {
		child.warrior = operator.Apply(r, child.parent.Warrior, child.mate.Warrior)
	}
	return child
}

// reseed crosses a random warrior with an elite. The child is mostly new, but
// may keep a part that has proved itself, and its lineage stays unbroken.
func (n *nursery) reseed(r *rand.Rand, random sim.Warrior, elite *Individual) candidate {
	child := candidate{origin: "restart", operator: -1, parent: elite}
	for _, i := range r.Perm(len(n.operators)) {
		if n.operators[i].Crosses && child.warrior == nil {
			child.warrior = n.operators[i].Apply(r, random, elite.Warrior)
		}
	}
	return child
}
