package loop

import (
	"context"
	"fmt"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
)

// Follow has a claimed run go on against the warriors that the patterns name. The change is stored
// with the next generation, which [Run.Search] then breeds whatever the stops say. Until then the
// stored run is whole on its old hill. A hill that is the same as before changes nothing.
func (r *Run) Follow(ctx context.Context, patterns []string, ranker fitness.Ranker, notice setup.Notice) error {
	if r.evolution.Next() == 0 {
		return fmt.Errorf("run %d has no generation to keep: start a new run on that hill", r.ID())
	}
	selfPlay := r.selfPlay()
	if selfPlay {
		r.Config.Hill.JoinEvery = 0 // its champions only stood in for a hill
	}
	wanted, err := r.LoadOtherHill(patterns, notice)
	if err == nil {
		err = r.RankEntrants(ctx, ranker, wanted)
	}
	if err != nil {
		return err
	}
	swap := &runs.Swap{}
	if swap.Config, err = r.Config.Resolved(); err != nil {
		return err
	}
	for i := range r.inputs.Opponents {
		old := &r.inputs.Opponents[i]
		if old.Retired || old.Role != runs.OnHill && (old.Role != runs.Champion || !selfPlay) {
			continue
		}
		at := slices.IndexFunc(wanted, func(e runs.Entrant) bool { return e.Code == old.Code && e.Name == old.Name })
		if at < 0 {
			old.Retired, swap.Left = true, append(swap.Left, old.ID)
			continue
		}
		stayer := wanted[at]
		wanted = slices.Delete(wanted, at, at+1)
		stayer.ID, stayer.Joined, stayer.Source = old.ID, old.Joined, old.Source
		if stayer != *old {
			*old, swap.Changed = stayer, append(swap.Changed, stayer)
		}
	}
	if len(wanted)+len(swap.Left)+len(swap.Changed) == 0 {
		notice("the hill is the same as before")
		return nil
	}
	for i := range wanted {
		wanted[i].Joined = r.evolution.Next()
	}
	notice(fmt.Sprintf("the hill gains %s and loses %d", text.Counted(len(wanted), "opponent"), len(swap.Left)))
	swap.Joined, r.swap = wanted, swap
	r.inputs.Opponents = append(r.inputs.Opponents, wanted...)
	r.inputs.Seeds = slices.DeleteFunc(r.inputs.Seeds, func(e runs.Entrant) bool { return e.Role == runs.Sparring })
	// What was known of the champion was about the old hill.
	r.counters.LeadsSince = r.evolution.Next()
	_, err = r.prepareHill(ctx)
	return err
}
