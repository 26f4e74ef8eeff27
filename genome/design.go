package genome

import "github.com/evolve/evolve/sim"

// A Design is a genome that holds more than its warrior: parts, named constants,
// labels and comments. It never changes.
//
// It passes through a [Codec] as a [sim.Warrior] with its program's code. A game
// takes only the program itself, which [Program] gives.
type Design interface {
	sim.Warrior
	// Program is the assembled warrior.
	Program() sim.Warrior
	// Genome is the whole design in a compact form, for [Designer.Restore].
	Genome() string
	// Source is source for a person to read, which assembles to the program.
	Source(header sim.Header) string
}

// A Designer is a [Codec] that makes designs. Its operators take plain warriors too.
type Designer interface {
	Codec
	// Restore rebuilds a design from its genome, which it does not trust.
	Restore(genome string) (Design, error)
}

// Program gives the warrior that a game plays for a genome.
func Program(warrior sim.Warrior) sim.Warrior {
	if design, ok := warrior.(Design); ok {
		return design.Program()
	}
	return warrior
}
