package setup

import (
	"fmt"
	"maps"
	"slices"

	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// LoadOtherHill reads opponents in place of the config's, and makes the config name them. It keeps
// the weights that still apply to any.
func (r *Rules) LoadOtherHill(patterns []string, notice Notice) ([]runs.Entrant, error) {
	const briefFrom = 1
	files, _, err := r.collectionLoader(sim.Use{}, briefFrom, notice).Load(patterns)
	if err != nil {
		return nil, err
	}
	files = Distinct(files)
	hill := &r.Config.Hill
	hill.Warriors = patterns
	for _, key := range slices.Sorted(maps.Keys(hill.Weights)) {
		if !slices.ContainsFunc(files, func(file File) bool { return r.reaches(key, file.Entry) }) {
			notice(fmt.Sprintf("the weight of %q is dropped, since the new hill has no such opponent", key))
			delete(hill.Weights, key)
		}
	}
	entrants := r.entrants(files, runs.OnHill)
	return entrants, r.applyWeights(entrants, files, nil)
}
