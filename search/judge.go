package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

func (e *Evolution) runner(dispatch fitness.Dispatch) fitness.Runner {
	return fitness.NewRemote(dispatch, e.setup.Hill, e.setup.WorkPerSecond)
}

func (e *Evolution) count(played ...[]sim.Result) {
	for _, results := range played {
		e.spend(len(results), fitness.Work(results...))
	}
}

func (e *Evolution) spend(battles int, work int64) {
	e.report.Battles += battles
	e.totals.Battles += int64(battles)
	e.totals.Work += work
}

// A need is a member that must be judged on a level.
type need struct {
	*member
	level int
}

// refresh plays the samples that are missing: those of all members of the islands that
// breed, of the leaders of those that wait, and of the elites.
func (e *Evolution) refresh(ctx context.Context, dispatch fitness.Dispatch) error {
	var needs []need
	require := func(level int, members ...*member) {
		for _, member := range members {
			if member.evidence == nil {
				needs = append(needs, need{member, level})
			}
		}
	}
	for number, level := range e.levels {
		for _, island := range level.active {
			require(number, island.members...)
		}
		for _, island := range level.waiting {
			require(number, island.members[0])
		}
	}
	for _, elite := range distinct(e.archive[:], []*Individual{e.seed}) {
		if elite.evidence == nil {
			require(elite.level, &member{Individual: elite})
		}
	}
	if err := e.judge(ctx, dispatch, needs); err != nil {
		return err
	}
	for _, level := range e.levels {
		for _, island := range level.active {
			slices.SortStableFunc(island.members, func(a, b *member) int { return cmp.Compare(b.fitness(), a.fitness()) })
			island.members = island.members[:min(len(island.members), e.setup.islandSize())]
		}
	}
	return nil
}

// judge gives members their evidence, and plays nothing twice.
func (e *Evolution) judge(ctx context.Context, dispatch fitness.Dispatch, needs []need) error {
	type key struct {
		*Individual
		fitness.Sample
	}
	var trials []fitness.Trial
	asked := map[key]int{}
	for _, n := range needs {
		sample, known := e.sample(n.level), n.Individual.evidence
		if known != nil && known.Sample == sample {
			e.record(n.member, n.level, known)
		} else if _, again := asked[key{n.Individual, sample}]; !again {
			program := genome.Program(n.Warrior)
			asked[key{n.Individual, sample}] = len(trials)
			trials = append(trials, fitness.Trial{Warrior: program, Sample: sample, Entries: e.list.Entries(sample, program)})
		}
	}
	results, err := e.list.Play(ctx, e.runner(dispatch), trials)
	if err != nil {
		return err
	}
	e.count(results...)
	for _, n := range needs {
		if i, played := asked[key{n.Individual, e.sample(n.level)}]; played {
			e.record(n.member, n.level, e.list.Collect(trials[i].Sample, trials[i].Warrior, trials[i].Entries, results[i]))
		}
	}
	return nil
}

// record gives a member its evidence, and its individual too unless that has deeper.
func (e *Evolution) record(m *member, level int, found *fitness.Evidence) {
	m.evidence, m.level = found, max(m.level, level)
	if known := m.Individual.evidence; known == nil || found.Sample.Compare(known.Sample) > 0 {
		m.Individual.evidence, m.Rating = found, &found.Rating
		e.report.Rescored = append(e.report.Rescored, m.Individual)
	}
}

// Playoff chooses the best of the hall of fame and the best seed, on a fresh sample of
// about so many battles in all. It takes only as many as it can judge more deeply than the
// champion has been. It changes nothing, so the search may go on as if it had not stopped.
func (e *Evolution) Playoff(ctx context.Context, dispatch fitness.Dispatch, battles int) (*Individual, error) {
	if e.hall[0].evidence == nil {
		return e.hall[0], nil // just loaded from format 2
	}
	deepest := e.hall[0].evidence.Sample
	each := e.list.Battles(deepest)
	if deepest.Rounds != fitness.EveryStart {
		each *= 2
	}
	field := distinct(e.hall[:min(max(battles/each, 1), len(e.hall))], []*Individual{e.seed})
	if len(field) == 1 {
		return field[0], nil
	}
	sample := e.list.Sample(deepest.First+each, max(battles/len(field), e.list.Battles(deepest)))
	programs := make([]sim.Warrior, len(field))
	for i, individual := range field {
		programs[i] = genome.Program(individual.Warrior)
	}
	evidence, err := e.list.Examine(ctx, e.runner(dispatch), sample, programs...)
	if err != nil {
		return nil, err
	}
	best := slices.MinFunc(evidence, func(a, b *fitness.Evidence) int { return fitness.Compare(&a.Rating, &b.Rating) })
	return field[slices.Index(evidence, best)], nil
}
