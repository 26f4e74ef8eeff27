package search

import (
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/evolve/evolve/fitness"
)

// planBatches cuts the work for new children into batches.
func (e *Evolution) planBatches(i *island, w *wave, work int64, isTop bool) {
	const fewestParents = 8
	w.Batches = int(max((work+e.taskWork()/2)/e.taskWork(), 1))
	w.Brief = brief{
		Work: work / int64(w.Batches), Price: e.Price(), Size: i.Size, Batches: w.Batches,
		MostParents: min(max(i.Size/w.Batches, fewestParents), i.Size),
	}
	for _, operator := range e.report.Operators[:len(e.operators)] {
		w.Brief.Rates = append(w.Brief.Rates, operator.Rate)
	}
	if e.setup.Children > 0 {
		w.Brief.Children = int(int64(e.setup.Children)*w.Brief.Work/e.generationWork()) + 1
	}
	if isTop && e.setup.ArchiveShare > 0 {
		w.elites = e.mates()
	}
}

// appendBatches deals each batch a hand of the island's members, best first.
func (w *wave) appendBatches(tasks []fitness.Task, i *island, chance *rand.Rand) []fitness.Task {
	if w.hands = make([][]*member, w.Batches); w.Batches == 0 {
		return tasks
	}
	told, elites := w.Brief, make([]savedGenome, len(w.elites))
	told.Merits = i.merits()
	for number, elite := range w.elites {
		elites[number] = elite.genome()
	}
	common, ranks := []*fitness.Shared{fitness.Share(encode(told)), fitness.Share(encode(elites))}, chance.Perm(len(i.members))
	for b := range w.hands {
		hand := ranks[:min(told.MostParents, len(ranks))]
		for card := range hand {
			drawn := card + chance.IntN(len(ranks)-card)
			ranks[card], ranks[drawn] = ranks[drawn], ranks[card]
		}
		slices.Sort(hand)
		shared := append(make([]*fitness.Shared, 0, len(common)+len(hand)), common...)
		for _, rank := range hand {
			w.hands[b], shared = append(w.hands[b], i.members[rank]), append(shared, i.members[rank].share())
		}
		task := batchTask{Stream: w.Stream + 1 + int64(b), Founders: portion(i.Founders, w.Batches, b)}
		tasks = append(tasks, fitness.Task{Data: encodeTask(batchTag, task), Shared: shared})
	}
	return tasks
}

// takeBatch takes in the answer of one batch, and gives the children that it offers to the island.
func (e *Evolution) takeBatch(i *island, w *wave, b int, answer []byte) (admitted []*member, err error) {
	var result batchResult
	if err := decoding.Unmarshal(answer, &result); err != nil {
		return nil, err
	}
	e.charge(i, result.Battles, result.Work, result.Spent)
	i.Founders -= result.Founders
	e.report.Candidates += result.Candidates - len(result.Children)
	e.ranDry = e.ranDry || result.Candidates == 0
	for _, count := range result.Operators {
		e.report.Operators[count.Operator].add(count)
	}
	known := w.hands[b]
	for _, c := range result.Children {
		newcomer, err := e.takeChild(i, c, known, w.elites)
		if err != nil {
			return nil, err
		}
		known = append(known, newcomer)
		if c.Open != nil {
			race := e.newRace(newcomer.Individual, known[c.Parents[0]], c.Open.Terms)
			i.races = append(i.races, race)
			return admitted, race.Resume(c.Open.Progress)
		}
		if e.addBirth(newcomer.Individual, c.Fate, c.Battles); c.Evidence != nil {
			e.record(newcomer, c.Evidence)
		}
		if c.Admitted {
			admitted = append(admitted, newcomer)
		}
	}
	return admitted, nil
}

func (e *Evolution) takeChild(i *island, c child, known []*member, elites []*Individual) (*member, error) {
	program, err := e.setup.Game.Decode(string(c.Code))
	if err != nil {
		return nil, err
	}
	if len(c.Parents) == 0 || c.Parents[0] < 0 || c.Operator >= len(e.operators) ||
		slices.ContainsFunc(c.Parents, func(p int) bool { return p >= len(known) || ^p >= len(elites) }) {
		return nil, errors.New("a child has no such parent or operator")
	}
	individual := &Individual{Warrior: program, Niche: c.Niche, Island: i.ID, Operator: fromRandom, shape: c.Shape, design: c.Design}
	if c.Operator < 0 {
		return &member{Individual: individual}, nil
	}
	individual.Operator = e.operators[c.Operator].Name
	for _, parent := range c.Parents {
		if parent < 0 {
			individual.parents = append(individual.parents, elites[^parent])
		} else {
			individual.parents = append(individual.parents, known[parent].Individual)
		}
	}
	return &member{Individual: individual}, nil
}
