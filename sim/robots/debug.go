package robots

import (
	"iter"
	"slices"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/internal/plain"
	"github.com/evolve/evolve/sim/robots/internal/world"
)

var (
	_ sim.Explainer     = (*replay)(nil)
	_ sim.ProcessLister = (*replay)(nil)
	_ sim.Saver         = (*replay)(nil)
)

func (r *replay) Deaths() []sim.Death { return slices.Clone(r.blame.deaths) }

func (r *replay) Processes() iter.Seq[sim.Process] {
	return func(yield func(sim.Process) bool) {
		for i := range r.world.Robots {
			robot := &r.world.Robots[i]
			cell := cellOf(r.world, robot.Point)
			if robot.Health > 0 && !yield(sim.Process{ID: 1 + i, Side: robot.Side, Cell: cell, Name: robot.String()}) {
				return
			}
		}
	}
}

func (r *replay) DescribeProcess(id int) string {
	if id < 1 || id > len(r.world.Robots) {
		return ""
	}
	return describe(&r.world.Robots[id-1])
}

func (r *replay) Save() sim.Snapshot {
	const bytesPerTile = 10
	saved := r.clone()
	return sim.Snapshot{Bytes: bytesPerTile * len(r.blame.tiles), Restore: func() sim.Replay { return saved.clone() }}
}

func (r *replay) clone() *replay {
	copied := *r
	copied.world, copied.blame, copied.logged = r.world.Clone(), r.blame.clone(), map[string]int{}
	copied.world.Log = copied.note
	copied.log = slices.Clip(r.log) // shared until the copy adds a line
	copied.minds = map[*world.Robot]*plain.Mind{}
	for i := range r.world.Robots {
		copied.minds[&copied.world.Robots[i]] = r.minds[&r.world.Robots[i]].Clone(copied.world)
	}
	return &copied
}
