package loop

import (
	"fmt"

	"github.com/evolve/evolve/internal/plumbing/build"
	"github.com/evolve/evolve/runs"
)

// version reads "v1.2.0 (source 3fa9c1d27b40)". The digest tells apart builds of one name.
func version() string {
	id, err := build.ID()
	if err != nil {
		return build.Version()
	}
	return fmt.Sprintf("%s (source %s)", build.Version(), id)
}

// interventions are what bears on the next generation, beside the run's config and inputs.
func (r *Run) interventions() []runs.Intervention {
	interventions := []runs.Intervention{{Kind: runs.OtherVersion, Name: version()}}
	if r.swap != nil {
		interventions = append(interventions, runs.Intervention{Kind: runs.OtherHill})
	}
	for _, operator := range r.Operators {
		interventions = append(interventions, runs.Intervention{Kind: runs.OwnOperator, Name: operator.Name})
	}
	return interventions
}
