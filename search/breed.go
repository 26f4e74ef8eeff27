package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// An islandOffspring is what one island breeds in a generation.
type islandOffspring struct {
	quota
	elites   []*Individual
	admitted []*member
	open     []*pendingChild
}

// A pendingChild is a child whose race is still open.
type pendingChild struct {
	fitness.Race
	birth    int // its index in the generation's births
	operator int // its index in the generation's operators, or -1
	baseline *member
}

// breed spends the quotas, and lets the survivors into their islands.
func (e *Evolution) breed(ctx context.Context, dispatch fitness.Dispatch, quotas []quota) error {
	var offspring, owners []*islandOffspring
	var tasks []*batch
	for _, quota := range quotas {
		b := &islandOffspring{quota: quota}
		if quota.level == e.top() && e.setup.ArchiveShare > 0 {
			b.elites = e.mates()
		}
		offspring = append(offspring, b)
		for _, batch := range e.divide(b, len(tasks)) {
			tasks, owners = append(tasks, batch), append(owners, b)
		}
	}
	answers, err := ask(ctx, dispatch, tasks)
	if err != nil {
		return err
	}
	for i, answer := range answers {
		if err := e.collect(owners[i], answer); err != nil {
			return err
		}
	}
	e.enterProposals(offspring[0])
	if err := e.finishRaces(ctx, dispatch, offspring); err != nil {
		return err
	}
	for _, b := range offspring {
		e.merge(b)
	}
	return nil
}

// divide cuts a quota into batches, which all begin from the island as it stands.
func (e *Evolution) divide(b *islandOffspring, firstSlot int) []*batch {
	// Shorter batches than this would interrupt nearly every race.
	fewestBattles := max(e.firstBattles()/4, 24)
	if !e.setup.Racing {
		fewestBattles = e.firstBattles()
	}
	total := e.generationWork()
	unit := max(total/batches, int64(fewestBattles)*e.Price())
	count := int(max((b.work+unit/2)/unit, 1))

	first := batch{Generation: e.Next(), Operators: e.report.Operators, Work: b.work / int64(count), Price: e.Price()}
	if e.setup.Children > 0 {
		first.Children = int(int64(e.setup.Children)*first.Work/total) + 1
	}
	for _, member := range b.island.members {
		first.Members = append(first.Members, saveGenome(member.Warrior))
		first.Evidence = append(first.Evidence, member.evidence)
	}
	for _, elite := range b.elites {
		first.Elites = append(first.Elites, saveGenome(elite.Warrior))
	}
	all := make([]*batch, count)
	for i := range all {
		all[i] = new(first)
		all[i].Slot, all[i].Founders = firstSlot+i, portion(b.island.Founders, count, i)
	}
	return all
}

// collect takes in the result of one batch.
func (e *Evolution) collect(b *islandOffspring, result batchResult) error {
	b.island.Spent += result.Spent
	b.island.Founders -= result.Founders
	e.report.Candidates += result.Candidates
	e.spend(result.Battles, result.Work)
	for i, outcome := range result.Operators {
		sum := &e.report.Operators[i]
		sum.Candidates += outcome.Candidates
		sum.Battles += outcome.Battles
		sum.Survivors += outcome.Survivors
		sum.Improvements += outcome.Improvements
	}

	known := slices.Clone(b.island.members)
	for _, elite := range b.elites {
		known = append(known, &member{Individual: elite})
	}
	for _, c := range result.Children {
		warrior, err := e.setup.restore(c.Genome)
		if err != nil {
			return err
		}
		individual := &Individual{Warrior: warrior, Niche: c.Niche, Island: b.island.ID, Operator: fromRandom}
		if c.Operator >= 0 {
			individual.Operator = e.operators[c.Operator].Name
		}
		for _, parent := range c.Parents {
			individual.parents = append(individual.parents, known[parent].Individual)
		}
		e.births = append(e.births, birth{individual, c.Fate, c.Battles})
		newcomer := &member{Individual: individual}
		known = append(known, newcomer)
		if c.Evidence != nil {
			e.record(newcomer, b.level, c.Evidence)
		}
		if c.Admitted {
			b.admitted = append(b.admitted, newcomer)
		}
		if c.Open != nil {
			race := e.enter(b, c.Operator, known[c.Open.Baseline], c.Open.Terms)
			results, err := fitness.UnpackResults(c.Open.Results)
			if err != nil {
				return err
			}
			race.Next(len(results))
			for _, result := range results {
				race.Add(result)
			}
		}
	}
	return nil
}

// enter opens a race for the latest birth.
func (e *Evolution) enter(b *islandOffspring, operator int, baseline *member, terms fitness.Terms) *pendingChild {
	c := &pendingChild{birth: len(e.births) - 1, operator: operator, baseline: baseline}
	program := genome.Program(e.births[c.birth].Warrior)
	c.Begin(e.list.NewBaseline(baseline.evidence, genome.Program(baseline.Warrior)), program, terms)
	b.open = append(b.open, c)
	return c
}

// finishRaces plays the open races in rounds, each at least as long as all before it.
func (e *Evolution) finishRaces(ctx context.Context, dispatch fitness.Dispatch, offspring []*islandOffspring) error {
	for {
		var races []*fitness.Race
		for _, b := range offspring {
			for _, c := range b.open {
				races = append(races, &c.Race)
			}
		}
		if len(races) == 0 {
			return nil
		}
		played, err := e.list.Advance(ctx, e.runner(dispatch), races)
		if err != nil {
			return err
		}
		e.count(played...)
		for _, b := range offspring {
			count := len(b.open)
			e.advance(b, played[:count])
			played = played[count:]
		}
	}
}

// advance ends the island's races that a round has decided. Only the more hopeful half go on,
// or a young island, whose bar is low, would play dozens of races to their end.
func (e *Evolution) advance(b *islandOffspring, played [][]sim.Result) {
	var open []*pendingChild
	for i, c := range b.open {
		b.island.Spent += fitness.Work(played[i]...) + int64(len(played[i]))*e.setup.overhead()
		if fate, over := c.Fate(); over {
			e.conclude(b, c, fate)
		} else {
			open = append(open, c)
		}
	}
	slices.SortStableFunc(open, func(a, b *pendingChild) int { return cmp.Compare(b.Hope(), a.Hope()) })
	b.open = open[:min(len(open), max((len(open)+1)/2, e.setup.islandSize()))]
	for _, c := range open[len(b.open):] {
		e.conclude(b, c, fitness.Outrun)
	}
}

func (e *Evolution) conclude(b *islandOffspring, c *pendingChild, fate fitness.Fate) {
	born, admitted := &e.births[c.birth], false
	born.fate, born.battles = fate, len(c.Results())
	if fate == fitness.Finished {
		newcomer := &member{Individual: born.Individual}
		e.record(newcomer, b.level, c.Evidence())
		if admitted = e.setup.admits(newcomer.fitness(), b.island.members[len(b.island.members)-1].fitness()); admitted {
			b.admitted = append(b.admitted, newcomer)
		}
	}
	if c.operator >= 0 {
		e.report.Operators[c.operator].count(born.battles, admitted, admitted && born.Rating.Fitness > c.baseline.fitness())
	}
}

// merge lets the survivors of all an island's batches in.
func (e *Evolution) merge(b *islandOffspring) {
	island, leader := b.island, b.island.members[0]
	taken := map[string]bool{}
	for _, member := range island.members {
		taken[member.Warrior.Code()] = true
	}
	// Two batches may have found the same child.
	children := slices.DeleteFunc(b.admitted, func(child *member) bool {
		clone := taken[child.Warrior.Code()]
		taken[child.Warrior.Code()] = true
		return clone
	})
	island.members = admit(&e.setup.Plan, e.setup.islandSize(), island.members, children, (*member).fitness)
	if island.members[0].fitness() > leader.fitness() {
		island.Improved = e.Next()
	}
}

// A Proposal is a child that was made outside the search.
type Proposal struct {
	Warrior sim.Warrior
	// Operator names its maker, and Parents are the serials of up to two warriors.
	Operator string
	Parents  []int64
}

// Propose has children raced for a place on the highest island, in the next generation.
// Proposals are not saved.
func (e *Evolution) Propose(proposals ...Proposal) { e.proposals = append(e.proposals, proposals...) }

func (e *Evolution) enterProposals(b *islandOffspring) {
	for _, proposal := range e.proposals {
		operator := slices.IndexFunc(e.report.Operators, func(o OperatorOutcome) bool { return o.Name == proposal.Operator })
		if operator < 0 {
			operator = len(e.report.Operators)
			e.report.Operators = append(e.report.Operators, OperatorOutcome{Name: proposal.Operator})
		}
		e.create(proposal.Warrior, proposal.Operator, b.island).Parents = proposal.Parents
		worst := b.island.members[len(b.island.members)-1]
		e.enter(b, operator, b.island.members[0], e.setup.terms(worst.fitness(), len(worst.evidence.Outcomes), false))
	}
	e.proposals = nil
}
