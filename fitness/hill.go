package fitness

import (
	"crypto/sha256"
	"fmt"

	"github.com/evolve/evolve/sim"
)

// MaxHill is the limit on a hill's warriors.
const MaxHill = 10_000

// An Opponent is a warrior on a hill.
type Opponent struct {
	Name    string
	Warrior sim.Warrior
	Weight  float64 // above 0
	// Group is the subfolder that it came from, if any. It changes no score.
	Group string
	// Sparring opponents rank and select warriors, but are left out of scores.
	// They take the last seats.
	Sparring bool
}

// A Hill is the opponents to play and the way to rank those who play them. Make
// one with [NewHill], and do not change it.
type Hill struct {
	Opponents []Opponent
	Objective Objective

	weight float64 // of all the opponents
	steady bool    // see steady.go
	digest [sha256.Size]byte
}

// NewHill makes a hill with at least one opponent that is not for sparring.
func NewHill(opponents []Opponent, objective Objective) *Hill {
	hill := &Hill{Opponents: opponents, Objective: objective}
	hash := sha256.New()
	fmt.Fprintln(hash, objective)
	for _, opponent := range opponents {
		hill.weight += opponent.Weight
		hill.steady = hill.steady || opponent.Sparring && objective != Points
		fmt.Fprintf(hash, "%x %t %x\n", opponent.Weight, opponent.Sparring, opponent.Warrior.Code())
	}
	hash.Sum(hill.digest[:0])
	return hill
}

// credit is the fitness that a matchup earns.
func (h *Hill) credit(m Matchup) float64 {
	if h.steady {
		return steadyCredit(m)
	}
	return h.Objective.credit(h.Objective.Value(m))
}

// slope is the credit for one more unit of a matchup's value.
func (h *Hill) slope(value float64) float64 {
	if h.steady {
		return steadySlope(value)
	}
	return h.Objective.slope(value)
}

// Digest is the same for two hills of a game that give the same cards.
func (h *Hill) Digest() [sha256.Size]byte { return h.digest }
