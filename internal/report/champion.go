package report

import (
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/runs"
)

// A Champion is the winner of a run's closing race.
type Champion struct {
	runs.Warrior
	// Readable is its source as it would be exported.
	Readable string
	// Hill and Rating are its opponents and its closing result. ValidationHill and
	// ValidationRating are nil for a run without that set.
	Hill, ValidationHill     *fitness.Hill
	Rating, ValidationRating *fitness.Rating
	// Rematches are its hardest opponents on the hill, where Rating is too shallow to show them.
	Rematches []fitness.Rematch
	// RankingCutShort says that a full ranking would give narrower Places.
	Places          runs.Places
	RankingCutShort bool
	// SelfPlay says that the hill is the run's own champions, or the random warriors that
	// stood in for them. A score there says nothing of its strength.
	SelfPlay bool
	// LostSeeds says that the user gave seeds, and none is among its ancestors.
	LostSeeds bool
}

// An Improvement sets a champion beside the file that it was bred from.
type Improvement struct {
	Original, Champion genome.Design
	// Before and ValidationBefore are the original's results on the champion's own battles.
	Before, ValidationBefore *fitness.Rating
}
