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

// A brood is what one island breeds in a generation.
type brood struct {
	grant
	elites   []*Individual
	admitted []*member
	open     []*contender
}

// A contender is a child whose race is still open.
type contender struct {
	evidence.Race
	birth    int // its index in the generation's births
	operator int // its index in the generation's operators, or -1
	guide    *member
}

// breed spends the grants, and lets the survivors into their islands.
func (e *Evolution) breed(ctx context.Context, dispatch Dispatch, grants []grant) error {
	var broods, owners []*brood
	var tasks []task
	for _, grant := range grants {
		b := &brood{grant: grant}
		if grant.level == e.top() && e.setup.ArchiveShare > 0 {
			b.elites = e.mates()
		}
		broods = append(broods, b)
		for _, stretch := range e.divide(b, len(tasks)) {
			tasks, owners = append(tasks, task{Stretch: stretch}), append(owners, b)
		}
	}
	answers, err := ask(ctx, dispatch, tasks)
	if err != nil {
		return err
	}
	for i, answer := range answers {
		if err := e.collect(owners[i], answer.Stretch); err != nil {
			return err
		}
	}
	e.enterProposals(broods[0])
	if err := e.finishRaces(ctx, dispatch, broods); err != nil {
		return err
	}
	for _, b := range broods {
		e.merge(b)
	}
	return nil
}

// divide cuts a grant into stretches, which all begin from the island as it stands.
func (e *Evolution) divide(b *brood, firstSlot int) []*stretch {
	// Shorter stretches than this would interrupt nearly every race.
	fewestBattles := max(e.firstBattles()/4, 24)
	if !e.setup.Racing {
		fewestBattles = e.firstBattles()
	}
	total := e.generationWork()
	unit := max(total/stretches, int64(fewestBattles)*e.Price())
	count := int(max((b.work+unit/2)/unit, 1))

	first := stretch{Generation: e.Next(), Operators: e.report.Operators, Work: b.work / int64(count), Price: e.Price()}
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
	all := make([]*stretch, count)
	for i := range all {
		all[i] = new(first)
		all[i].Slot, all[i].Founders = firstSlot+i, portion(b.island.Founders, count, i)
	}
	return all
}

// collect takes in the result of one stretch.
func (e *Evolution) collect(b *brood, result stretchResult) error {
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
			race := e.enter(b, c.Operator, known[c.Open.Guide], c.Open.Terms)
			race.Next(len(c.Open.Results))
			for _, result := range c.Open.Results.unpack() {
				race.Add(result)
			}
		}
	}
	return nil
}

// enter opens a race for the latest birth.
func (e *Evolution) enter(b *brood, operator int, guide *member, terms evidence.Terms) *contender {
	c := &contender{birth: len(e.births) - 1, operator: operator, guide: guide}
	program := genome.Program(e.births[c.birth].Warrior)
	c.Begin(e.list.NewGuide(guide.evidence, genome.Program(guide.Warrior)), program, terms)
	b.open = append(b.open, c)
	return c
}

// finishRaces plays the open races in rounds, each at least as long as all before it.
func (e *Evolution) finishRaces(ctx context.Context, dispatch Dispatch, broods []*brood) error {
	for {
		var jobs []*job
		for _, b := range broods {
			for _, c := range b.open {
				individual := e.births[c.birth].Individual
				jobs = append(jobs, &job{
					warrior: genome.Program(individual.Warrior), sample: c.guide.evidence.Sample, profile: individual.Niche < 0,
					entries: c.Next(max(len(c.Results()), c.Opening)),
				})
			}
		}
		if len(jobs) == 0 {
			return nil
		}
		if err := e.play(ctx, dispatch, jobs); err != nil {
			return err
		}
		for _, b := range broods {
			count := len(b.open)
			e.advance(b, jobs[:count])
			jobs = jobs[count:]
		}
	}
}

// advance adds a round's results to an island's races. Only the more hopeful half go on,
// or a young island, whose bar is low, would play dozens of races to their end.
func (e *Evolution) advance(b *brood, jobs []*job) {
	var open []*contender
	for i, c := range b.open {
		if jobs[i].profile {
			e.births[c.birth].Niche = jobs[i].niche
		}
		b.island.Spent += evidence.Work(jobs[i].results...) + int64(len(jobs[i].results))*e.setup.overhead()
		for _, result := range jobs[i].results {
			c.Add(result)
		}
		if fate, over := c.Fate(); over {
			e.conclude(b, c, fate)
		} else {
			open = append(open, c)
		}
	}
	slices.SortStableFunc(open, func(a, b *contender) int { return cmp.Compare(b.Hope(), a.Hope()) })
	b.open = open[:min(len(open), max((len(open)+1)/2, e.setup.islandSize()))]
	for _, c := range open[len(b.open):] {
		e.conclude(b, c, fitness.Outrun)
	}
}

func (e *Evolution) conclude(b *brood, c *contender, fate fitness.Fate) {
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
		e.report.Operators[c.operator].count(born.battles, admitted, admitted && born.Card.Fitness > c.guide.fitness())
	}
}

// merge lets the survivors of all an island's stretches in.
func (e *Evolution) merge(b *brood) {
	island, leader := b.island, b.island.members[0]
	taken := map[string]bool{}
	for _, member := range island.members {
		taken[member.Warrior.Code()] = true
	}
	// Two stretches may have found the same child.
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

func (e *Evolution) enterProposals(b *brood) {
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
