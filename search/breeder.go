package search

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// A numberedParent has the number by which its batch's children name it.
type numberedParent struct {
	*parent
	number int
}

func (p numberedParent) getMerit() merit { return p.merit }

// A breeder works through one batch.
type breeder struct {
	*Worker
	batchResult
	task    batchTask
	brief   *brief
	player  *fitness.Player
	chance  *rand.Rand
	hand    int              // how many parents it began with
	members []numberedParent // best first
	merits  []merit          // of the island, as it probably stands by now
	elites  []savedGenome
	choose  selector
	tried   map[string]bool
	race    fitness.Race
	// outcomes has one for each operator.
	outcomes []OperatorOutcome
	// failures counts the tries since the last new child.
	failures int
}

func (w *Worker) newBreeder(player *fitness.Player, task fitness.Task) (b *breeder, err error) {
	if len(task.Shared) < 3 {
		return nil, errTooFewShared
	}
	b = &breeder{Worker: w, player: player, tried: map[string]bool{}, outcomes: make([]OperatorOutcome, len(w.operators))}
	var errs [3]error
	b.task, errs[0] = decode[batchTask](task.Data[1:])
	b.brief, errs[1] = w.briefs.unpack(task.Shared[0])
	b.elites, errs[2] = w.elites.unpack(task.Shared[1])
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	var members []numberedParent
	for number, shared := range task.Shared[2:] {
		parent, err := w.parents.unpack(shared)
		if err != nil {
			return nil, err
		}
		members = append(members, numberedParent{parent, number})
		b.tried[parent.warrior.Code()] = true
	}
	b.chance, b.merits, b.hand = w.setup.stream(b.task.Stream), b.brief.Merits, len(members)
	b.setMembers(members)
	return b, nil
}

func (b *breeder) breed(ctx context.Context) error {
	for b.goesOn() {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := b.try(ctx); err != nil {
			return err
		}
	}
	if b.failures == mostFailures {
		b.Spent = max(b.Spent, b.brief.Work)
	}
	for i, o := range b.outcomes {
		if o.Candidates > 0 {
			b.Operators = append(b.Operators, operatorCount{
				Operator: i, Candidates: o.Candidates, Battles: o.Battles, Survivors: o.Survivors, Improvements: o.Improvements,
			})
		}
	}
	return nil
}

// mostFailures in a row say that an island has no new children left.
const mostFailures = 100

func (b *breeder) goesOn() bool {
	// Most races are short, so one begun before this point seldom has to be interrupted.
	lastStart := b.brief.Work - b.brief.Work/8
	return b.Spent <= lastStart && b.failures < mostFailures && (b.brief.Children == 0 || b.Candidates < b.brief.Children)
}

func (b *breeder) setMembers(members []numberedParent) {
	b.members = members
	b.choose = b.setup.selector(len(members), func(rank int) []fitness.Matchup {
		return b.list.Matchups(members[rank].evidence, genome.Program(members[rank].warrior))
	})
}

// try makes one child and judges it, unless the operator fails or the child is not new.
func (b *breeder) try(ctx context.Context) error {
	warrior, c, parent, err := b.conceive()
	if err != nil {
		return damaged(err)
	}
	if warrior == nil || b.tried[warrior.Code()] {
		b.failures++
		return nil
	}
	b.tried[warrior.Code()], b.failures = true, 0
	b.Candidates++
	b.Spent += b.brief.Price + 20*b.setup.overhead() // for running it alone, and making it
	c.Shape = b.setup.shapeOf(warrior)
	if err := b.judge(ctx, genome.Program(warrior), &c, parent); err != nil {
		return err
	}

	newcomer := merit{Shape: c.Shape}
	if c.Evidence != nil {
		newcomer.Fitness = c.Evidence.Rating.Fitness
		c.Admitted = b.setup.admits(b.brief.Size, b.merits, newcomer)
	}
	if c.Operator >= 0 && c.Open == nil {
		b.outcomes[c.Operator].count(c.Battles, c.Admitted, newcomer.Fitness > parent.merit.Fitness)
	}
	// A generational island changes only between waves.
	if c.Admitted && b.setup.Model != Generational {
		b.admit(numberedParent{b.newParent(warrior, c.Shape, c.Evidence), b.hand + len(b.Children)})
	}
	if c.Admitted || c.Open != nil || b.setup.KeepRejects {
		c.Code, c.Design = []byte(warrior.Code()), designOf(warrior)
		b.Children = append(b.Children, c)
	}
	return nil
}

// admit makes a child a parent, and raises the bar as if each other batch had found one as good.
func (b *breeder) admit(newcomer numberedParent) {
	b.setMembers(survivors(b.brief.MostParents, numberedParent.getMerit, b.members, []numberedParent{newcomer}))
	found := []merit{newcomer.merit}
	if !slices.ContainsFunc(b.merits, func(m merit) bool { return m.Shape == newcomer.merit.Shape }) {
		for other := range b.brief.Batches - 1 {
			found = append(found, newcomer.merit)
			found[other+1].Shape += uint64(other + 1)
		}
	}
	b.merits = survivors(b.brief.Size, func(m merit) merit { return m }, b.merits, found)
}

// admits says whether a finisher is offered to its island.
func (s *Setup) admits(size int, members []merit, finisher merit) bool {
	return finisher.Fitness > barFor(finisher.Shape, size, members) || !s.Racing && s.Model == Generational
}

// conceive gives a child, or nil, and the member against which it will race.
func (b *breeder) conceive() (sim.Warrior, child, *parent, error) {
	r := b.chance
	if founding := b.Founders < b.task.Founders; founding || r.Float64() < b.setup.RandomShare {
		if founding {
			b.Founders++
		}
		worst := b.members[len(b.members)-1]
		return b.setup.Codec.Random(r), child{Operator: -1, Parents: []int{worst.number}}, worst.parent, nil
	}
	withElite := len(b.elites) > 0 && r.Float64() < b.setup.ArchiveShare
	index, parent := draw(r, b.brief.Rates), b.members[b.choose(r)]
	for try := 0; withElite && !b.operators[index].Crosses && try < 100; try++ {
		index = draw(r, b.brief.Rates)
	}
	c := child{Operator: index, Parents: []int{parent.number}}
	if !b.operators[index].Crosses {
		return b.operators[index].Apply(r, parent.warrior, nil), c, parent.parent, nil
	}
	chosen := b.members[b.choose(r)]
	mate, number := chosen.warrior, chosen.number
	if withElite {
		var err error
		number = ^r.IntN(len(b.elites))
		if mate, err = b.restore(b.elites[^number]); err != nil {
			return nil, c, nil, err
		}
	}
	if mate.Code() == parent.warrior.Code() {
		return nil, c, nil, nil
	}
	c.Parents = append(c.Parents, number)
	return b.operators[index].Apply(r, parent.warrior, mate), c, parent.parent, nil
}

// judge races a child, until the race is over or the batch is.
func (b *breeder) judge(ctx context.Context, program sim.Warrior, c *child, parent *parent) error {
	profile := b.player.Profile(program)
	if c.Niche = fitness.NicheOf(profile); profile.Doomed && b.setup.Racing {
		c.Fate = fitness.Doomed
		return nil
	}
	parent.profiled.Do(func() { parent.live = b.player.Profile(genome.Program(parent.warrior)).Live })
	bar := barFor(c.Shape, b.brief.Size, b.merits)
	terms := b.setup.terms(bar, len(parent.evidence.Outcomes), profile.Live == parent.live)
	terms.Turn = b.chance.Float64()
	b.race.Begin(parent.baseline(), program, terms)
	// A race may go a little over the budget, since it costs more to take it up again.
	overhead, grace := b.setup.overhead(), b.brief.Work/4
	if err := b.race.Run(ctx, b.player, b.brief.Work-b.Spent+grace, overhead); err != nil {
		return err
	}
	c.Battles = b.race.Played()
	b.Battles += c.Battles
	b.Work += b.race.Cost
	b.Spent += b.race.Cost + int64(c.Battles)*overhead

	var over bool
	switch c.Fate, over = b.race.Fate(); {
	case !over:
		c.Open = &raceSoFar{terms, b.race.Progress}
	case c.Fate == fitness.Finished:
		c.Evidence = b.race.Evidence()
	}
	return nil
}

// Lead is the [fitness.Terms] Lead of a child's race.
const Lead = 0.4

// terms are those of a race for a bar, on a sample of so many battles.
func (s *Setup) terms(bar float64, battles int, sameLiveCode bool) fitness.Terms {
	// A child whose battles have all ended as its parent's did is dropped as a twin, and
	// sooner if the two differ only in code that neither runs or reads when alone.
	const twinBattles, deadCodeBattles = 60, 20
	if !s.Racing {
		return fitness.ToTheEnd
	}
	terms := fitness.Terms{Bar: bar, Opening: s.Opening, Caution: s.Caution, Lead: Lead, TwinAt: twinBattles}
	if sameLiveCode {
		terms.TwinAt = deadCodeBattles
	}
	terms.TwinAt = min(terms.TwinAt, max(battles/3, s.Opening))
	return terms
}
