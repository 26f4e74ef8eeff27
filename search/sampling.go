package search

import (
	"context"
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

// renew gives an island a fresh sample, if it has none or has bred long enough on this one.
func (e *Evolution) renew(i *island, age int64) {
	if i.Sample.Size > 0 && !e.isStale(i) {
		return
	}
	if next := e.sampleFor(i, age); next != i.Sample {
		i.forget()
		i.Sample = next
		e.totals.Sampled += e.list.Battles(next)
	}
	i.Used = 0
}

// life is the work that an island may breed on one sample. Any longer, and its members owe their
// places to luck. Any shorter, and too much of the work goes to judging them again.
func (e *Evolution) life(i *island) int64 {
	const samplesEach, perSecond = 10, 64
	return max(int64(samplesEach*i.Size*e.list.Battles(i.Sample))*e.Price(), e.setup.WorkPerSecond/perSecond)
}

// isStale allows for batches, which stop a little short of their work.
func (e *Evolution) isStale(i *island) bool { return i.Used >= e.life(i)*3/4 }

// refresh has all members that lack evidence play their island's sample, and ranks them again.
func (e *Evolution) refresh(ctx context.Context, dispatch fitness.Dispatch, islands ...*island) error {
	var trials []fitness.Trial
	for _, i := range islands {
		for _, m := range i.members {
			if program := genome.Program(m.Warrior); m.evidence == nil {
				trials = append(trials, fitness.Trial{Warrior: program, Sample: i.Sample, Entries: e.list.Entries(i.Sample, program)})
			}
		}
	}
	results, err := e.list.Play(ctx, e.runner(dispatch), trials)
	if err != nil {
		return err
	}
	for _, i := range islands {
		for _, m := range i.members {
			if m.evidence == nil {
				i.Spent += e.count(results[0])
				e.record(m, e.list.Collect(i.Sample, trials[0].Warrior, trials[0].Entries, results[0]))
				trials, results = trials[1:], results[1:]
			}
		}
		i.members = survivors(i.Size, (*member).merit, i.members)
	}
	return nil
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

// count adds battles to the totals, and gives what they are charged.
func (e *Evolution) count(results []sim.Result) int64 {
	work := fitness.Work(results...)
	e.spend(len(results), work)
	return work + int64(len(results))*e.setup.overhead()
}

func (e *Evolution) spend(battles int, work int64) {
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
