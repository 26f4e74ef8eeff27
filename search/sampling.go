package search

import (
	"context"
	"errors"
	"math"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// firstBattles is the size of the first level's sample.
func (e *Evolution) firstBattles() int {
	const fewest = 12
	starts := e.setup.Sample
	if !e.setup.Racing {
		starts = fitness.EveryStart
	}
	if starts == 0 {
		return max(e.setup.FirstBattles, fewest)
	}
	return max(e.list.Battles(e.list.Sample(0, min(starts, 1<<24)*len(e.setup.Hill.Opponents))), fewest)
}

// sampleFor is the next sample of an island that has so many battles behind it. It grows with
// their power of ¾. Any slower, and so many slightly worse children get in by luck that they undo the gains.
func (e *Evolution) sampleFor(i *island, age int64) fitness.Sample {
	// The closing score samples the first rounds, so training stays clear of them.
	const firstRound = 1000
	first, size := firstRound*len(e.setup.Hill.Opponents), float64(e.firstBattles())
	if e.setup.DeepenAfter > 0 {
		first += e.totals.Sampled
		root := math.Sqrt(1 + float64(age)/(size*float64(e.setup.DeepenAfter*i.Size)))
		size *= root * math.Sqrt(root) // math.Pow would differ between machines
	}
	return e.list.Sample(first, int(size))
}

// renew gives a wave a fresh sample, if its island has none or has bred long enough on this one.
// That has to wait for the open races, and meanwhile the sample is stale.
func (e *Evolution) renew(i *island, w *wave, age int64) (isStale bool) {
	if len(i.members) > 0 && i.Used < e.life(i.Size, i.Sample) {
		return false
	}
	next := e.sampleFor(i, age)
	if next != i.Sample && len(i.races) > 0 {
		return true
	}
	if i != e.hall {
		e.nominate(i)
	}
	if w.Sample, i.Used = next, 0; next != i.Sample {
		e.totals.Sampled += e.list.Battles(next)
	}
	return false
}

// life is the work that an island of that size may breed on one sample. Any longer, and its members
// owe their places to luck. Any shorter, and too much of the work goes to judging them again.
func (e *Evolution) life(size int, sample fitness.Sample) int64 {
	const samplesEach, perSecond = 8, 64
	return max(int64(samplesEach*size*e.list.Battles(sample))*e.Price(), e.setup.WorkPerSecond/perSecond)
}

// seatJudged ranks those that have played a wave's sample among the members.
func (e *Evolution) seatJudged(i *island, w *wave) error {
	if len(w.judged) == 0 {
		return nil
	}
	if len(i.members)+w.Arrivals == 0 {
		e.addBirth(w.judged[0].candidate, fitness.Finished, w.judged[0].Played())
	}
	if w.Sample != i.Sample {
		i.Sample, i.Used, i.members = w.Sample, 0, nil
	}
	for _, race := range w.judged {
		if race.Left() > 0 {
			return errors.New("a sample was not played to its end")
		}
		i.members = append(i.members, &member{Individual: race.candidate})
		e.record(i.members[len(i.members)-1], race.Evidence())
	}
	i.members, i.arrivals = survivors(i.Size, (*member).merit, i.members), i.arrivals[w.Arrivals:]
	return nil
}

// examine has individuals play a sample at once, and not in a wave.
func (e *Evolution) examine(ctx context.Context, dispatch fitness.Dispatch, s fitness.Sample, individuals []*Individual) ([]*member, error) {
	all, err := e.list.Examine(ctx, e.runner(dispatch), s, programsOf(individuals)...)
	members := make([]*member, len(all))
	for i, evidence := range all {
		members[i] = &member{Individual: individuals[i]}
		e.record(members[i], evidence)
		e.countEvidence(evidence)
	}
	return members, err
}

func programsOf(individuals []*Individual) []sim.Warrior {
	programs := make([]sim.Warrior, len(individuals))
	for i, individual := range individuals {
		programs[i] = genome.Program(individual.Warrior)
	}
	return programs
}

// record gives a member its evidence, and its individual the rating unless that has one as deep.
func (e *Evolution) record(m *member, evidence *fitness.Evidence) {
	m.evidence, m.tallied = evidence, false
	if evidence.Sample.Size > m.sample.Size {
		e.rate(m)
	}
}

func (e *Evolution) rate(m *member) {
	m.Rating, m.sample, m.untallied = &m.evidence.Rating, m.evidence.Sample, m.evidence
	e.report.Rescored = append(e.report.Rescored, m.Individual)
}

func (e *Evolution) runner(dispatch fitness.Dispatch) fitness.Runner {
	return fitness.NewRemote(dispatch, e.setup.Hill, e.setup.WorkPerSecond)
}

func (e *Evolution) countEvidence(evidence *fitness.Evidence) {
	battles := len(evidence.Outcomes)
	e.count(battles, max(evidence.Work[0]+evidence.Work[1]+evidence.Work[2], int64(battles)))
}

// count adds battles to the totals.
func (e *Evolution) count(battles int, work int64) {
	e.report.Battles += battles
	e.totals.Battles += int64(battles)
	e.totals.Work += work
}

// Price is the mean cost of a battle so far, in the game's [sim.Result] Work.
func (e *Evolution) Price() int64 { return e.totals.Work/max(e.totals.Battles, 1) + e.setup.overhead() }

// overhead is what setting a battle up costs, however short it is.
func (s *Setup) overhead() int64 {
	const perSecond = 1_000_000
	return s.WorkPerSecond/perSecond + 1
}
