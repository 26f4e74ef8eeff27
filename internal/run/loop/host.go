package loop

import (
	"context"

	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
)

// A Host is what the evolve command adds to a run that it starts through package evolve: a
// cluster, and its displays.
type Host interface {
	// Prepare lays the flags for reading files over the rules of a new or resumed run.
	Prepare(rules *setup.Rules)
	// Inputs reads what a new run needs, in place of [setup.Rules.Inputs].
	Inputs(rules *setup.Rules) (runs.Inputs, error)
	// Backend gives the cores.
	Backend(ctx context.Context) (Backend, error)
	// Began is told of the stored run, before its search.
	Began(run *Run)
	// Scoring follows the ranking of a hill, and the closing score.
	Scoring(state report.Scoring)
	// Ended is told of the champion, while the run is still open.
	Ended(ctx context.Context, run *Run, champion report.Champion) error
}
