package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/evidence"
	"github.com/evolve/evolve/sim"
)

// A job is battles for one warrior to play, and then what came of them.
type job struct {
	warrior sim.Warrior
	sample  evidence.Sample
	entries []int32
	profile bool

	results []sim.Result
	niche   int
}

// play does jobs, in tasks that shrink towards the last, so that all cores end together.
func (e *Evolution) play(ctx context.Context, dispatch Dispatch, jobs []*job) error {
	left, perSecond := 0, 1
	for _, j := range jobs {
		left += len(j.entries)
	}
	if e.totals.Battles > 0 {
		perSecond += int(e.setup.WorkPerSecond / e.Price())
	}
	portions := 4 * max(dispatch.Cores(), 1)

	var tasks []task
	var owners []*job
	room := 0
	for _, j := range jobs {
		for done := 0; done < len(j.entries); {
			if room == 0 {
				// A task takes between a millisecond and a second.
				tasks, room = append(tasks, task{}), min(max(left/portions, perSecond/1000, 1), perSecond)
			}
			count, last := min(room, len(j.entries)-done), &tasks[len(tasks)-1]
			last.Plays = append(last.Plays, play{
				Code: []byte(j.warrior.Code()), Sample: j.sample, Entries: j.entries[done : done+count],
				Profile: j.profile && done == 0,
			})
			owners, done, room, left = append(owners, j), done+count, room-count, left-count
		}
	}
	answers, err := ask(ctx, dispatch, tasks)
	for _, answer := range answers {
		for _, played := range answer.Plays {
			j, results := owners[0], played.Results.unpack()
			owners, j.results, j.niche = owners[1:], append(j.results, results...), max(j.niche, played.Niche)
			e.spend(len(results), evidence.Work(results...))
		}
	}
	return err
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
func (e *Evolution) refresh(ctx context.Context, dispatch Dispatch) error {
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
func (e *Evolution) judge(ctx context.Context, dispatch Dispatch, needs []need) error {
	type key struct {
		*Individual
		evidence.Sample
	}
	var jobs []*job
	asked := map[key]*job{}
	for _, n := range needs {
		sample, known := e.sample(n.level), n.Individual.evidence
		if known != nil && known.Sample == sample {
			e.record(n.member, n.level, known)
		} else if asked[key{n.Individual, sample}] == nil {
			program := genome.Program(n.Warrior)
			j := &job{warrior: program, sample: sample, entries: e.list.Entries(sample, program), profile: n.Niche < 0}
			jobs, asked[key{n.Individual, sample}] = append(jobs, j), j
		}
	}
	if err := e.play(ctx, dispatch, jobs); err != nil {
		return err
	}
	for _, n := range needs {
		if j := asked[key{n.Individual, e.sample(n.level)}]; j != nil {
			if j.profile {
				n.Niche = j.niche
			}
			e.record(n.member, n.level, e.list.Collect(j.sample, j.warrior, j.entries, j.results))
		}
	}
	return nil
}

// record gives a member its evidence, and its individual too unless that has deeper.
func (e *Evolution) record(m *member, level int, found *evidence.Evidence) {
	m.evidence, m.level = found, max(m.level, level)
	if known := m.Individual.evidence; known == nil || found.Sample.Compare(known.Sample) > 0 {
		m.Individual.evidence, m.Card = found, &found.Card
		e.report.Rescored = append(e.report.Rescored, m.Individual)
	}
}

// Playoff chooses the best of the hall of fame and the best seed, on a fresh sample of
// about so many battles in all. It takes only as many as it can judge more deeply than the
// champion has been. It changes nothing, so the search may go on as if it had not stopped.
func (e *Evolution) Playoff(ctx context.Context, dispatch Dispatch, battles int) (*Individual, error) {
	if e.hall[0].evidence == nil {
		return e.hall[0], nil // just taken over from a Search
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
	jobs := make([]*job, len(field))
	for i, individual := range field {
		program := genome.Program(individual.Warrior)
		jobs[i] = &job{warrior: program, sample: sample, entries: e.list.Entries(sample, program)}
	}
	scratch := Evolution{setup: e.setup, totals: e.totals}
	if err := scratch.play(ctx, dispatch, jobs); err != nil {
		return nil, err
	}
	winner, cards := 0, make([]*fitness.Card, len(field))
	for i, j := range jobs {
		cards[i] = &e.list.Collect(sample, j.warrior, j.entries, j.results).Card
		if fitness.Compare(cards[i], cards[winner]) < 0 {
			winner = i
		}
	}
	return field[winner], nil
}
