package search

import (
	"context"
	"slices"

	"github.com/evolve/evolve/fitness"
)

// An islandOffspring is what one island breeds in a round.
type islandOffspring struct {
	quota
	admitted []*member
	open     []*pendingRace
}

// A sentBatch is a batch, with the warriors that its numbers stand for.
type sentBatch struct {
	*batch
	offspring *islandOffspring
	known     []*member
}

// breed spends the quotas, and lets the survivors into their islands.
func (e *Evolution) breed(ctx context.Context, dispatch fitness.Dispatch, quotas []quota) error {
	total := int64(0)
	for _, q := range quotas {
		total += q.work
	}
	var offspring []*islandOffspring
	var sent []sentBatch
	var batches []*batch
	for _, q := range quotas {
		offspring = append(offspring, &islandOffspring{quota: q})
		for _, s := range e.divide(offspring[len(offspring)-1], total) {
			sent, batches = append(sent, s), append(batches, s.batch)
		}
	}
	results, err := ask(ctx, dispatch, batches)
	for i := 0; i < len(results) && err == nil; i++ {
		err = e.collect(sent[i], results[i])
	}
	if err != nil {
		return err
	}
	e.enterOutsiders(offspring[0])
	if err := e.finishRaces(ctx, dispatch, offspring); err != nil {
		return err
	}
	for _, o := range offspring {
		leader := o.island.members[0]
		if o.island.admit(&e.setup.Plan, o.admitted); o.island.members[0].fitness() > leader.fitness() {
			o.island.Improved = e.Next()
		}
	}
	return nil
}

// divide cuts a quota into batches. Each begins from a few of the island's members.
func (e *Evolution) divide(o *islandOffspring, roundWork int64) []sentBatch {
	// A round has about so many batches, which is how many cores it can fill. One of less than a
	// fiftieth of a second is not worth sending.
	const batchesWanted, perSecond, fewestParents = 64, 50, 8
	// Shorter batches than this would interrupt nearly every race.
	fewestBattles := max(e.firstBattles()/4, 24)
	if !e.setup.Racing {
		fewestBattles = e.firstBattles()
	}
	unit := max(roundWork/batchesWanted, e.setup.WorkPerSecond/perSecond, int64(fewestBattles)*e.Price())
	island, count := o.island, int(max((o.work+unit/2)/unit, 1))
	common := batch{
		Generation: e.Next(), Operators: e.report.Operators, Work: o.work / int64(count), Price: e.Price(),
		Merits: island.merits(), Size: island.Size, Batches: count,
		MostParents: min(max(island.Size/count, fewestParents), island.Size),
	}
	if e.setup.Children > 0 {
		common.Children = int(int64(e.setup.Children)*common.Work/e.generationWork()) + 1
	}
	var elites []*member
	if o.isTop && e.setup.ArchiveShare > 0 {
		for _, elite := range e.mates() {
			elites, common.Elites = append(elites, &member{Individual: elite}), append(common.Elites, saveGenome(elite.Warrior))
		}
	}
	all := make([]sentBatch, count)
	for i, parents := range e.deal(island, count, common.MostParents) {
		b := new(common)
		b.Slot, b.Founders = e.nextSlot(), portion(island.Founders, count, i)
		for _, parent := range parents {
			b.Parents, b.Evidence = append(b.Parents, saveGenome(parent.Warrior)), append(b.Evidence, parent.evidence)
		}
		all[i] = sentBatch{b, o, slices.Concat(parents, elites)}
	}
	return all
}

// deal draws so many hands of an island's members, each best first.
func (e *Evolution) deal(i *island, hands, size int) [][]*member {
	r, dealt := e.stream(), make([][]*member, hands)
	for hand := range dealt {
		ranks := r.Perm(len(i.members))[:min(size, len(i.members))]
		slices.Sort(ranks)
		for _, rank := range ranks {
			dealt[hand] = append(dealt[hand], i.members[rank])
		}
	}
	return dealt
}

// collect takes in the result of one batch.
func (e *Evolution) collect(s sentBatch, result batchResult) error {
	island := s.offspring.island
	island.Spent += result.Spent
	island.Used += result.Spent
	island.Founders -= result.Founders
	e.report.Candidates += result.Candidates
	e.spend(result.Battles, result.Work)
	for i, outcome := range result.Operators {
		e.report.Operators[i].add(outcome)
	}
	for _, c := range result.Children {
		warrior, err := e.setup.restore(c.Genome)
		if err != nil {
			return err
		}
		individual := &Individual{Warrior: warrior, Niche: c.Niche, Island: island.ID, Operator: fromRandom, shape: c.Shape}
		if c.Operator >= 0 {
			individual.Operator = e.operators[c.Operator].Name
		}
		for _, parent := range c.Parents {
			individual.parents = append(individual.parents, s.known[parent].Individual)
		}
		born, newcomer := &birth{individual, c.Fate, c.Battles}, &member{Individual: individual}
		e.births, s.known = append(e.births, born), append(s.known, newcomer)
		if c.Evidence != nil {
			e.record(newcomer, c.Evidence)
		}
		if c.Admitted {
			s.offspring.admitted = append(s.offspring.admitted, newcomer)
		}
		if c.Open != nil {
			race := e.enter(s.offspring, born, c.Operator, s.known[c.Open.Baseline], c.Open.Terms)
			if err := race.replay(c.Open.Results); err != nil {
				return err
			}
		}
	}
	return nil
}
