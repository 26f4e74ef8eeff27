// Package codectest checks what every codec of lines promises.
package codectest

import (
	"math/rand/v2"
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// Stream is a seeded source of chance.
func Stream(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// Breed applies each operator in turn to a pool of random warriors and seeds. It
// checks that every child is legal, new, and the same from the same stream, and
// returns them all.
func Breed(t *testing.T, game sim.Game, codec genome.Codec, seeds ...sim.Warrior) []sim.Warrior {
	t.Helper()
	const poolSize, rounds = 100, 60
	r := Stream(1)
	pool := append([]sim.Warrior(nil), seeds...)
	for len(pool) < poolSize {
		pool = append(pool, codec.Random(r))
	}
	operators := codec.Operators()
	for range rounds {
		for _, operator := range operators {
			parent, seed := pool[r.IntN(len(pool))], r.Uint64()
			var mate sim.Warrior
			if operator.Crosses {
				mate = pool[r.IntN(len(pool))]
			}
			child := operator.Apply(Stream(seed), parent, mate)
			if child == nil {
				continue
			}
			if again := operator.Apply(Stream(seed), parent, mate); again == nil || again.Code() != child.Code() {
				t.Fatalf("%s made two children of one stream", operator.Name)
			}
			if distance := codec.Distance(parent, child); distance <= 0 || distance > 1 {
				t.Fatalf("%s made a child at distance %v", operator.Name, distance)
			}
			pool = append(pool, child)
		}
	}
	for _, warrior := range pool {
		if _, err := game.Decode(warrior.Code()); err != nil {
			t.Fatal(err)
		}
	}
	return pool[len(seeds):]
}

// LivingShare is the share of random warriors that do not die alone.
func LivingShare(game sim.Game, codec genome.Codec) float64 {
	const warriors = 300
	arena, r, living := game.NewArena(), Stream(1), 0.0
	for range warriors {
		if !arena.Profile(codec.Random(r)).Doomed {
			living++
		}
	}
	return living / warriors
}

// Benchmark times what a search asks of a codec for each child.
func Benchmark(b *testing.B, codec genome.Codec) {
	r, operators := Stream(1), codec.Operators()
	pool := make([]sim.Warrior, 100)
	for i := range pool {
		pool[i] = codec.Random(r)
	}
	member := func() sim.Warrior { return pool[r.IntN(len(pool))] }
	time := func(name string, work func()) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				work()
			}
		})
	}
	time("random", func() { codec.Random(r) })
	time("operator", func() { operators[r.IntN(len(operators))].Apply(r, member(), member()) })
	time("distance", func() { codec.Distance(member(), member()) })
}
