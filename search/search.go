package search

import (
	"math/rand/v2"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// A Plan is what stays fixed through a search.
type Plan struct {
	Settings
	Sampling
	Seed      uint64
	Codec     genome.Codec
	Objective fitness.Objective
	// Seeds join generation 0, beside random warriors.
	Seeds []sim.Warrior
	// KeepRejects lists the candidates that found no place, in each [Generation].
	KeepRejects bool
}

// An Individual is a warrior with its history and its deepest card.
type Individual struct {
	// Serial counts from 1 in the order of birth. It is 0 for a candidate that
	// never entered a population.
	Serial  int64
	Warrior sim.Warrior
	Card    *fitness.Card
	Niche   int
	// Island is where it was born, counted from 0, or -1 for the archive.
	Island int
	// Operator made it from the Parents' serials, or is "random" or "seed".
	Operator string
	Parents  []int64

	// outdated says that the hill has changed since Card was earned.
	outdated bool
}

// A Search is the whole state of the algorithm. It is not safe for concurrent use.
type Search struct {
	plan      Plan
	operators []genome.Operator

	next    int // the generation in progress
	serials int64
	islands []*island
	archive archive
	hall    []*Individual // best first
	// hallSample is the sample on which the hall was last ranked.
	hallSample int
	records    []operatorRecord

	brood   []candidate   // between Ask and Tell
	racing  []int         // those of the brood whose verdicts are awaited
	doubted []*Individual // between Doubts and Settle
	report  Generation
}

// New starts a search, before its generation 0.
func New(plan Plan) *Search {
	s := &Search{plan: plan, operators: plan.Codec.Operators()}
	s.records = make([]operatorRecord, len(s.operators))
	s.archive.Sample = plan.Sample
	for i := range plan.Islands {
		s.islands = append(s.islands, &island{
			size:  portion(plan.Population, plan.Islands, i),
			depth: depth{Sample: plan.Sample},
		})
	}
	return s
}

// Next is the number of the generation that [Search.Ask] will breed.
func (s *Search) Next() int { return s.next }

// Hall lists the hall of fame, champion first. It is empty before generation 0.
func (s *Search) Hall() []*Individual { return s.hall }

// Population lists the members of all islands, each once.
func (s *Search) Population() []*Individual {
	groups := make([][]*Individual, len(s.islands))
	for i, island := range s.islands {
		groups[i] = island.members
	}
	return distinct(groups...)
}

// living lists every individual that the search still holds.
func (s *Search) living() []*Individual {
	return distinct(s.Population(), s.archive.elites(), s.hall)
}

// stream is the source of chance for one slot of the generation in progress.
func (s *Search) stream(slot int) *rand.Rand {
	return rand.New(rand.NewPCG(scramble(s.plan.Seed), scramble(uint64(s.next)<<32|uint64(uint32(slot)))))
}

// scramble is SplitMix64's mixer. PCG streams with neighbouring seeds start alike.
func scramble(x uint64) uint64 {
	x += 0x9E3779B97F4A7C15
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}

// portion is the i-th of so many near-equal parts of total.
func portion(total, parts, i int) int { return (total + parts - 1 - i) / parts }

func distinct(groups ...[]*Individual) []*Individual {
	var all []*Individual
	seen := map[*Individual]bool{}
	for _, group := range groups {
		for _, individual := range group {
			if !seen[individual] {
				seen[individual] = true
				all = append(all, individual)
			}
		}
	}
	return all
}
