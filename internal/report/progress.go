package report

import (
	"time"

	"github.com/evolve/evolve/fitness"
)

// Progress is how a search stands, as it begins and after each generation.
type Progress struct {
	// Generation is the last one bred. It is -1, and Champion nil, before the first.
	Generation int
	Champion   *fitness.Rating
	// Candidates and Battles count from the start or the resume, as Elapsed does.
	Candidates, Battles int64
	Elapsed             time.Duration
	// Left is the time to the nearest stop, or negative where none can be foreseen.
	Left time.Duration
}

// Scoring is how far a closing score, or the ranking of a hill, has come.
type Scoring struct {
	Battles, Total int
	// Ranked is the share of a ranking that is done, and 0 for a score.
	Ranked float64
	// Left is negative while it cannot be foreseen.
	Left time.Duration
}
