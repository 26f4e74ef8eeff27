// Package genome says how warriors are made and varied. Each game has a codec
// in a package below this one.
//
// A genome is a warrior, or a [Design] that is written out as one. So anything
// that assembles can be bred from, and anything bred can be printed. A codec draws
// all its chance from the stream that it is handed: the same stream and parents
// give the same child.
package genome

import (
	"math/rand/v2"

	"github.com/evolve/evolve/sim"
)

// A Codec breeds the warriors of one game. All that it makes is legal under
// that game's rules. It is safe for concurrent use.
type Codec interface {
	// Random makes a warrior from the codec's priors.
	Random(r *rand.Rand) sim.Warrior
	// Operators lists the ways to vary a warrior, always in the same order.
	Operators() []Operator
	// Distance is 0 between equal warriors, and 1 between those that share nothing.
	Distance(a, b sim.Warrior) float64
	// Removals lists the warriors that are one line or statement shorter.
	Removals(warrior sim.Warrior) []sim.Warrior
}

// An Operator is a mutation or a crossover.
type Operator struct {
	// Name goes into the lineage: a short word in lower case.
	Name string
	// Weight is its share of the children, before rates adapt.
	Weight float64
	// Crosses says that it takes a mate. Otherwise mate is nil.
	Crosses bool
	// Apply makes a child, or returns nil where it cannot: a full warrior has
	// no room for another line.
	Apply func(r *rand.Rand, parent, mate sim.Warrior) sim.Warrior
}

// Examples is what a codec may learn from other warriors. Both lists may be empty.
type Examples struct {
	// Priors shape how often each kind of instruction is drawn. None of their
	// code is copied.
	Priors []sim.Warrior
	// Fragments are cut up for an operator named "fragment", which splices the
	// pieces into children. Without any, that operator is not listed.
	Fragments []sim.Warrior
}

// A Shaper is a [Codec] that can tell a warrior's structure from its numbers.
type Shaper interface {
	// Shape is the same for warriors that differ only in their numbers.
	Shape(warrior sim.Warrior) string
}

// Shape is a warrior's shape, or its code where the codec knows none.
func Shape(codec Codec, warrior sim.Warrior) string {
	if shaper, ok := codec.(Shaper); ok {
		return shaper.Shape(warrior)
	}
	return warrior.Code()
}
