package search

import (
	"errors"
	"fmt"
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

// Check says what is wrong with a plan, if anything.
func (p Plan) Check() error {
	if p.Codec == nil || len(p.Codec.Operators()) == 0 {
		return errors.New("a plan needs a Codec that has operators")
	}
	named := map[string]bool{fromRandom: true, fromSeed: true}
	for _, operator := range p.Codec.Operators() {
		if named[operator.Name] || !(operator.Weight > 0) || operator.Apply == nil {
			return fmt.Errorf("the operator %q needs a name of its own, a weight above 0, and an Apply", operator.Name)
		}
		named[operator.Name] = true
	}
	for _, setting := range []struct {
		name         string
		value, least int
	}{
		{"Islands", p.Islands, 1}, {"Population", p.Population, p.Islands}, {"HallOfFame", p.HallOfFame, 1},
		{"Children", p.Children, 0}, {"Founders", p.Founders, 0}, {"Elitism", p.Elitism, 0},
	} {
		if setting.value < setting.least || setting.value > MaxPopulation {
			return fmt.Errorf("a plan's %s is %d, and must be from %d to %d",
				setting.name, setting.value, setting.least, MaxPopulation)
		}
	}
	if min(p.Budget, p.Sample, p.FirstBattles, p.DeepenAfter, p.MigrateEvery, p.RestartAfter) < 0 {
		return errors.New("a plan's Budget, Sample, FirstBattles, DeepenAfter, MigrateEvery and RestartAfter " +
			"cannot be negative")
	}
	if !(min(p.ArchiveShare, p.RandomShare) >= 0 && max(p.ArchiveShare, p.RandomShare) <= 1) {
		return errors.New("a plan's ArchiveShare and RandomShare must be from 0 to 1")
	}
	return nil
}

// An Individual is a warrior with its history and its deepest rating.
type Individual struct {
	// Serial counts from 1 in the order of birth. It is 0 for a candidate that
	// never entered a population.
	Serial int64
	// Warrior may be a [genome.Design].
	Warrior sim.Warrior
	// Rating need not meet every opponent. On a large hill it has Matchups only in the
	// hall of fame.
	Rating *fitness.Rating
	Niche  int
	// Island is where it was born, counted from 0, or -1 for the hall of fame.
	Island int
	// Operator made it from the Parents' serials, or is "random" or "seed".
	Operator string
	Parents  []int64

	shape uint64
	// design is nil for a plain warrior. Until its generation ends, Warrior may be only its program.
	design []byte
	// sample is what Rating rests on. It is zero once the hill has changed.
	sample fitness.Sample
	// untallied is the evidence of a rating that was made in this generation, and has no matchups yet.
	untallied *fitness.Evidence
	// parents are held only until the end of the generation of its birth.
	parents []*Individual
}

// The origins of warriors that no operator made.
const (
	fromRandom = "random"
	fromSeed   = "seed"
)

// stream is the source of chance of that number.
func (p *Plan) stream(number int64) *rand.Rand {
	return rand.New(rand.NewPCG(scramble(p.Seed), scramble(uint64(number))))
}

// scramble is SplitMix64's mixer. PCG streams with neighbouring seeds start alike.
func scramble(x uint64) uint64 {
	x += 0x9E3779B97F4A7C15
	x = (x ^ x>>30) * 0xBF58476D1CE4E5B9
	x = (x ^ x>>27) * 0x94D049BB133111EB
	return x ^ x>>31
}

// diversity estimates a population's mean distance from a fixed number of random pairs.
func (p *Plan) diversity(generation int, population []*Individual) float64 {
	const pairs = 32
	if len(population) < 2 {
		return 0
	}
	r, sum := p.stream(int64(^generation)), 0.0
	for range pairs {
		i := r.IntN(len(population))
		j := (i + 1 + r.IntN(len(population)-1)) % len(population)
		sum += p.Codec.Distance(population[i].Warrior, population[j].Warrior)
	}
	return sum / pairs
}

// portion is the i-th of so many near-equal parts of total.
func portion(total, parts, i int) int { return (total + parts - 1 - i) / parts }

// distinct lists each individual of the groups once, and leaves out nil.
func distinct(groups ...[]*Individual) []*Individual {
	var all []*Individual
	seen := map[*Individual]bool{nil: true}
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

func serials(individuals []*Individual) []int64 {
	numbers := make([]int64, len(individuals))
	for i, individual := range individuals {
		numbers[i] = individual.Serial
	}
	return numbers
}
