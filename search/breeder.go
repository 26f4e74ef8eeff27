package search

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// A batch is a fixed amount of one island's evolution.
//
// Its warriors are numbered: the parents, then the elites, then the children that
// its result lists.
type batch struct {
	Generation, Slot int
	Parents          []savedGenome // some of the members, best first
	Evidence         []*fitness.Evidence
	Elites           []savedGenome
	// Merits are those of the whole island, which has room for Size, and is breeding in
	// so many Batches at once.
	Merits        []merit
	Size, Batches int
	// MostParents is how many of its best warriors it breeds from.
	MostParents int
	// Operators give the rates.
	Operators []OperatorOutcome
	// Founders is how many random candidates come first, and Children the most of all
	// kinds, or 0.
	Founders, Children int
	// Work is the budget, and Price the mean work of a battle.
	Work, Price int64
}

type batchResult struct {
	// Children are those that finished above the bar, all others too if rejects are
	// kept, and last the one whose race the end of the batch interrupted.
	Children []child
	// Operators count the children whose race is over.
	Operators                     []OperatorOutcome
	Candidates, Founders, Battles int
	// Work is that of the battles, and Spent what they and the breeding are charged.
	Work, Spent int64
}

type child struct {
	Genome savedGenome
	// Operator is an index, or -1 for a random child.
	Operator int
	Parents  []int
	Niche    int
	Shape    uint64
	Fate     fitness.Fate
	Battles  int
	Evidence *fitness.Evidence // if it finished
	Admitted bool
	Open     *openRace
}

// An openRace is all that it takes to go on with a race.
type openRace struct {
	Baseline int
	Terms    fitness.Terms
	Results  []byte // packed
}

// A breedingMember is a warrior as a batch knows it.
type breedingMember struct {
	number   int
	warrior  sim.Warrior
	evidence *fitness.Evidence
	merit    merit
	// baseline and live are worked out when it first has a child.
	baseline *fitness.Baseline
	live     uint64
}

func (m *breedingMember) getMerit() merit { return m.merit }

// A breeder works through one batch.
type breeder struct {
	*Worker
	batchResult
	task    *batch
	player  *fitness.Player
	chance  *rand.Rand
	members []*breedingMember // best first
	merits  []merit           // of the island, as it probably stands by now
	elites  []*breedingMember // nil until one is wanted
	choose  selector
	tried   map[string]bool
	race    fitness.Race
	// failures counts the tries since the last new child.
	failures int
}

func (w *Worker) breed(ctx context.Context, player *fitness.Player, task *batch) (batchResult, error) {
	b := &breeder{
		Worker: w, task: task, player: player, chance: w.setup.stream(task.Generation, task.Slot),
		elites: make([]*breedingMember, len(task.Elites)), tried: map[string]bool{}, merits: task.Merits,
	}
	b.Operators = make([]OperatorOutcome, len(task.Operators))
	var members []*breedingMember
	for i, saved := range task.Parents {
		warrior, err := w.restore(saved)
		if err != nil {
			return batchResult{}, err
		}
		members = append(members, &breedingMember{number: i, warrior: warrior, evidence: task.Evidence[i]})
		members[i].merit = merit{Shape: w.setup.shapeOf(warrior), Fitness: task.Evidence[i].Rating.Fitness}
		b.tried[warrior.Code()] = true
	}
	b.setMembers(members)

	for b.goesOn() {
		if err := ctx.Err(); err != nil {
			return batchResult{}, err
		}
		if err := b.try(ctx); err != nil {
			return batchResult{}, err
		}
	}
	if b.failures == mostFailures {
		b.Spent = max(b.Spent, task.Work)
	}
	return b.batchResult, nil
}

// mostFailures in a row say that an island has no new children left.
const mostFailures = 100

func (b *breeder) goesOn() bool {
	// Most races are short, so one begun before this point seldom has to be interrupted.
	lastStart := b.task.Work - b.task.Work/8
	return b.Spent <= lastStart && b.failures < mostFailures && (b.task.Children == 0 || b.Candidates < b.task.Children)
}

func (b *breeder) setMembers(members []*breedingMember) {
	b.members = members
	b.choose = b.setup.selector(len(members), func(rank int) []fitness.Matchup {
		return b.list.Matchups(members[rank].evidence, genome.Program(members[rank].warrior))
	})
}

// try makes one child and judges it, unless the operator fails or the child is not new.
func (b *breeder) try(ctx context.Context) error {
	warrior, c, parent, err := b.conceive()
	if err != nil {
		return err
	}
	if warrior == nil || b.tried[warrior.Code()] {
		b.failures++
		return nil
	}
	b.tried[warrior.Code()], b.failures = true, 0
	b.Candidates++
	b.Spent += b.task.Price + 20*b.setup.overhead() // for running it alone, and making it
	c.Shape = b.setup.shapeOf(warrior)
	if err := b.judge(ctx, genome.Program(warrior), &c, parent); err != nil {
		return err
	}

	newcomer := &breedingMember{number: len(b.task.Parents) + len(b.task.Elites) + len(b.Children), warrior: warrior}
	if c.Evidence != nil {
		newcomer.evidence, newcomer.merit = c.Evidence, merit{Shape: c.Shape, Fitness: c.Evidence.Rating.Fitness}
		c.Admitted = b.setup.admits(b.task.Size, b.merits, newcomer.merit)
	}
	if c.Operator >= 0 && c.Open == nil {
		b.Operators[c.Operator].count(c.Battles, c.Admitted, newcomer.merit.Fitness > parent.merit.Fitness)
	}
	// A generational island changes only between rounds.
	if c.Admitted && b.setup.Model != Generational {
		b.admit(newcomer)
	}
	if c.Admitted || c.Open != nil || b.setup.KeepRejects {
		c.Genome = saveGenome(warrior)
		b.Children = append(b.Children, c)
	}
	return nil
}

// admit makes a child a parent, and raises the bar as if each other batch had found one as good.
func (b *breeder) admit(newcomer *breedingMember) {
	b.setMembers(survivors(b.task.MostParents, (*breedingMember).getMerit, b.members, []*breedingMember{newcomer}))
	found := []merit{newcomer.merit}
	if !slices.ContainsFunc(b.merits, func(m merit) bool { return m.Shape == newcomer.merit.Shape }) {
		for other := range b.task.Batches - 1 {
			found = append(found, newcomer.merit)
			found[other+1].Shape += uint64(other + 1)
		}
	}
	b.merits = survivors(b.task.Size, func(m merit) merit { return m }, b.merits, found)
}

// admits says whether a finisher is offered to its island.
func (s *Setup) admits(size int, members []merit, finisher merit) bool {
	return finisher.Fitness > barFor(finisher.Shape, size, members) || !s.Racing && s.Model == Generational
}

// conceive gives a child, or nil, and the member against which it will race.
func (b *breeder) conceive() (sim.Warrior, child, *breedingMember, error) {
	r := b.chance
	if founding := b.Founders < b.task.Founders; founding || r.Float64() < b.setup.RandomShare {
		if founding {
			b.Founders++
		}
		return b.setup.Codec.Random(r), child{Operator: -1}, b.members[len(b.members)-1], nil
	}
	withElite := len(b.elites) > 0 && r.Float64() < b.setup.ArchiveShare
	index, parent := draw(r, b.task.Operators), b.members[b.choose(r)]
	for try := 0; withElite && !b.operators[index].Crosses && try < 100; try++ {
		index = draw(r, b.task.Operators)
	}
	c := child{Operator: index, Parents: []int{parent.number}}
	if !b.operators[index].Crosses {
		return b.operators[index].Apply(r, parent.warrior, nil), c, parent, nil
	}
	mate := b.members[b.choose(r)]
	if withElite {
		var err error
		if mate, err = b.elite(r.IntN(len(b.elites))); err != nil {
			return nil, c, nil, err
		}
	}
	if mate.warrior.Code() == parent.warrior.Code() {
		return nil, c, parent, nil
	}
	c.Parents = append(c.Parents, mate.number)
	return b.operators[index].Apply(r, parent.warrior, mate.warrior), c, parent, nil
}

func (b *breeder) elite(i int) (*breedingMember, error) {
	if b.elites[i] == nil {
		warrior, err := b.restore(b.task.Elites[i])
		if err != nil {
			return nil, err
		}
		b.elites[i] = &breedingMember{number: len(b.task.Parents) + i, warrior: warrior}
	}
	return b.elites[i], nil
}

// judge races a child, until the race is over or the batch is.
func (b *breeder) judge(ctx context.Context, program sim.Warrior, c *child, parent *breedingMember) error {
	profile := b.player.Profile(program)
	if c.Niche = fitness.NicheOf(profile); profile.Doomed && b.setup.Racing {
		c.Fate = fitness.Doomed
		return nil
	}
	if parent.baseline == nil {
		parent.baseline = b.list.NewBaseline(parent.evidence, genome.Program(parent.warrior))
		parent.live = b.player.Profile(genome.Program(parent.warrior)).Live
	}
	bar := barFor(c.Shape, b.task.Size, b.merits)
	terms := b.setup.terms(bar, len(parent.evidence.Outcomes), profile.Live == parent.live)
	terms.Turn = b.chance.Float64()
	b.race.Begin(parent.baseline, program, terms)
	overhead := b.setup.overhead()
	if err := b.race.Run(ctx, b.player, b.task.Work-b.Spent, overhead); err != nil {
		return err
	}
	c.Battles = len(b.race.Results())
	work := fitness.Work(b.race.Results()...)
	b.Battles += c.Battles
	b.Work += work
	b.Spent += work + int64(c.Battles)*overhead

	var over bool
	switch c.Fate, over = b.race.Fate(); {
	case !over:
		c.Open = &openRace{Baseline: parent.number, Terms: terms, Results: fitness.PackResults(b.race.Results())}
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
		return fitness.Terms{Opening: math.MaxInt32, TwinAt: math.MaxInt32}
	}
	terms := fitness.Terms{Bar: bar, Opening: s.Opening, Caution: s.Caution, Lead: Lead, TwinAt: twinBattles}
	if sameLiveCode {
		terms.TwinAt = deadCodeBattles
	}
	terms.TwinAt = min(terms.TwinAt, max(battles/3, s.Opening))
	return terms
}
