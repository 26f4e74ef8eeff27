// Package codectest checks what every codec of lines promises.
package codectest

import (
	"math/rand/v2"
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// A Decoder refuses the code of a warrior that is not legal in its game.
type Decoder interface {
	Decode(code string) (sim.Warrior, error)
}

// Stream is a seeded source of chance.
func Stream(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 0)) }

// Breed applies each operator in turn to a pool of random warriors and seeds. It
// checks that every child is legal, new, and the same from the same stream, and
// returns them all.
func Breed(t *testing.T, game Decoder, codec genome.Codec, seeds ...sim.Warrior) []sim.Warrior {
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

// Operator finds an operator by name.
func Operator(t *testing.T, codec genome.Codec, name string) genome.Operator {
	t.Helper()
	for _, operator := range codec.Operators() {
		if operator.Name == name {
			return operator
		}
	}
	t.Fatalf("there is no operator %q", name)
	return genome.Operator{}
}
