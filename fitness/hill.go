package fitness

import (
	"errors"
	"fmt"

	"github.com/evolve/evolve/sim"
)

// An Opponent is a warrior on a hill.
type Opponent struct {
	Name    string
	Warrior sim.Warrior
	Weight  float64 // above 0
	// RankWeight takes the place of Weight in a [Objective.Ranked] objective. It may be 0.
	RankWeight float64
	// Standing is its own result on the hill, or nil if that has not been ranked.
	Standing *Standing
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

	weight float64 // of all the opponents, in the objective
}

// NewHill makes a hill with at least one opponent that is not for sparring.
func NewHill(opponents []Opponent, objective Objective) *Hill {
	hill := &Hill{Opponents: opponents, Objective: objective}
	for seat := range opponents {
		hill.weight += hill.objectiveWeight(seat)
	}
	return hill
}

// Check says what is wrong with a hill, if anything. A [Judge] refuses such a hill.
func (h *Hill) Check() error {
	if h == nil || len(h.Opponents) == 0 || h.Opponents[0].Sparring {
		return errors.New("a hill needs an opponent, in its first seat, that is not for sparring")
	}
	for seat, opponent := range h.Opponents {
		if opponent.Warrior == nil || !(opponent.Weight > 0) {
			return fmt.Errorf("opponent %d (%q) needs a warrior, and a weight above 0", seat, opponent.Name)
		}
	}
	return nil
}

func (h *Hill) objectiveWeight(seat int) float64 {
	if h.Objective.Ranked() {
		return h.Opponents[seat].RankWeight
	}
	return h.Opponents[seat].Weight
}
