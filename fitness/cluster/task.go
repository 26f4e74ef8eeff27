package cluster

import (
	"context"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/sim"
)

// A task is what a runner was asked, or a stretch of it: a heat to race, or else
// bouts to play. Its items are the entries or the bouts.
type task struct {
	racing bool
	heat   fitness.Heat
	bouts  []fitness.Bout
}

// An answer has a verdict or a list of results for each item of its task.
type answer struct {
	verdicts []fitness.Verdict
	results  [][]sim.Result
}

func (t *task) items() int { return len(t.heat.Entries) + len(t.bouts) }

// units is what an item is expected to cost, against others of its kind.
func (t *task) units(item int) int {
	if t.racing {
		return 1
	}
	return t.bouts[item].To - t.bouts[item].From
}

func (t task) slice(from, to int) task {
	if t.racing {
		t.heat.Entries = t.heat.Entries[from:to]
	} else {
		t.bouts = t.bouts[from:to]
	}
	return t
}

func (t *task) play(ctx context.Context, runner fitness.Runner) (a answer, err error) {
	if t.racing {
		a.verdicts, err = runner.Race(ctx, t.heat)
	} else {
		a.results, err = runner.Play(ctx, t.bouts)
	}
	return a, err
}

func (t *task) blankAnswer() answer {
	return answer{make([]fitness.Verdict, len(t.heat.Entries)), make([][]sim.Result, len(t.bouts))}
}

// fill sets the items from an index on.
func (a *answer) fill(from int, part answer) {
	if len(part.verdicts) > 0 {
		copy(a.verdicts[from:], part.verdicts)
	} else {
		copy(a.results[from:], part.results)
	}
}

func (a *answer) battles() (battles int) {
	for _, verdict := range a.verdicts {
		battles += verdict.Battles
	}
	for _, results := range a.results {
		battles += len(results)
	}
	return battles
}
