package search

import (
	"context"
	"fmt"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
)

// A wave is the tasks that an island has out at one time. The island stands still meanwhile, so
// the two of them give the same tasks again after a restart.
type wave struct {
	wavePlan
	elites []*Individual
	// The rest is set when it is sent.
	ctx    context.Context
	cancel context.CancelFunc
	wait   fitness.Wait
	judged []*openRace // those that play the sample in full
	hands  [][]*member // the parents of each batch
}

type wavePlan struct {
	// Stream is its own source of chance. Those of its batches follow.
	Stream int64
	// Sample is what the first Arrivals play. If it is new, the members do too, and nothing else happens.
	Sample   fitness.Sample
	Arrivals int
	// Steps are the battles that each of the island's races gets, in legs of about Leg.
	Steps []int
	Leg   int
	// Batches is how many breed, and Brief what each is told.
	Batches int
	Brief   brief
}

// A quota is what an island may do in its next wave.
type quota struct {
	// work is for all of it, and breeding the most for new children.
	work, breeding int64
	// age is the battles behind the island, and isTop says that it may cross with the archive.
	age   int64
	isTop bool
}

// launch sends an island's next wave, and gives about the work that it will take.
func (e *Evolution) launch(ctx context.Context, dispatch fitness.Dispatch, i *island, q quota) (work int64) {
	price := e.Price()
	w := &wave{wavePlan: wavePlan{Sample: i.Sample, Leg: int(max(e.taskWork()/price, 1))}}
	if isStale := e.renew(i, w, q.age); isStale {
		q.breeding = 0
	} else {
		w.Arrivals = len(i.arrivals)
	}
	if w.Sample != i.Sample {
		work = int64(max(len(i.members)+w.Arrivals, 1)*e.list.Battles(w.Sample)) * price
	} else {
		if i == e.hall {
			e.enterOutsiders(q.breeding > 0)
		}
		q.work = min(q.work, e.widest(i.Size, i.Sample))
		work = int64(w.Arrivals*e.list.Battles(w.Sample)) * price
		work += int64(e.planSteps(i, w, int(max(q.work-work, 0)/price))) * price
		if left := min(q.work-work, q.breeding); left >= e.taskWork()/2 || left > 0 && work == 0 {
			e.planBatches(i, w, left, q.isTop)
			work += left
		}
	}
	w.Stream = e.takeStreams(1 + w.Batches)
	i.wave = w
	e.send(ctx, dispatch, i)
	return max(work, 1)
}

// send hands out the tasks of an island's wave: those that judge, then the legs of its races, then its batches.
func (e *Evolution) send(ctx context.Context, dispatch fitness.Dispatch, i *island) {
	const mostLegsEach = 512
	w, chance := i.wave, e.setup.stream(i.wave.Stream)
	contestants := i.arrivals[:w.Arrivals]
	if w.Sample != i.Sample {
		contestants = slices.Concat(individualsOf(i.members), contestants)
	}
	if len(i.members)+len(contestants) == 0 {
		contestants = []*Individual{e.newIndividual(e.setup.Codec.Random(chance), fromRandom, i)}
	}
	var tasks []fitness.Task
	w.judged = nil
	for _, contestant := range contestants {
		race := &openRace{candidate: contestant}
		race.Begin(e.list.Blank(w.Sample), genome.Program(contestant.Warrior), fitness.ToTheEnd)
		tasks = race.appendLegs(tasks, w.Sample, race.Left(), max(w.Leg, race.Left()/mostLegsEach))
		w.judged = append(w.judged, race)
	}
	for r, step := range w.Steps {
		tasks = i.races[r].appendLegs(tasks, w.Sample, step, w.Leg)
	}
	tasks = w.appendBatches(tasks, i, chance)
	w.ctx, w.cancel = context.WithCancel(ctx)
	w.wait = dispatch.Send(w.ctx, tasks)
}

// resend hands out the waves that were loaded, or were given up with an earlier context.
func (e *Evolution) resend(ctx context.Context, dispatch fitness.Dispatch) {
	for _, i := range e.islands() {
		if w := i.wave; w != nil && (w.ctx == nil || w.ctx.Err() != nil) {
			e.send(ctx, dispatch, i)
		}
	}
}

// collect waits for an island's wave, if it has one, and takes in what that has shown.
func (e *Evolution) collect(i *island) error {
	w := i.wave
	if w == nil {
		return nil
	}
	answers, err := w.wait()
	w.cancel()
	if err != nil {
		return err
	}
	i.wave = nil
	if err := e.takeAnswers(i, w, answers); err != nil {
		return fmt.Errorf("a task's answer is damaged: %w", err)
	}
	return nil
}

func (e *Evolution) takeAnswers(i *island, w *wave, answers [][]byte) (err error) {
	for _, race := range slices.Concat(w.judged, i.races[:len(w.Steps)]) {
		if answers, err = e.joinLegs(i, race, answers); err != nil {
			return err
		}
	}
	if err := e.seatJudged(i, w); err != nil {
		return err
	}
	var children []*member
	for b, answer := range answers {
		admitted, err := e.takeBatch(i, w, b, answer)
		if err != nil {
			return err
		}
		children = append(children, admitted...)
	}
	leader := i.members[0]
	if i.admit(&e.setup.Plan, append(children, e.concludeRaces(i)...)); i.members[0].fitness() > leader.fitness() {
		i.Improved = e.Next()
	}
	e.reviewRaces(i)
	return nil
}

// charge adds battles to the totals, and what they and their breeding cost to an island's account.
func (e *Evolution) charge(i *island, battles int, work, spent int64) {
	e.count(battles, work)
	e.spent += spent
	i.Spent += spent
	i.Used += spent
}
