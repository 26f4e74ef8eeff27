package search

import (
	"cmp"
	"context"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// A pendingRace is one that no batch finished, or began.
type pendingRace struct {
	fitness.Race
	candidate *birth
	operator  int // its index in the generation's operators, or -1
	baseline  *member
}

func (e *Evolution) enter(o *islandOffspring, candidate *birth, operator int, baseline *member, terms fitness.Terms) *pendingRace {
	race := &pendingRace{candidate: candidate, operator: operator, baseline: baseline}
	race.Begin(e.list.NewBaseline(baseline.evidence, genome.Program(baseline.Warrior)), genome.Program(candidate.Warrior), terms)
	o.open = append(o.open, race)
	return race
}

// replay gives a race the results that it had in its batch.
func (r *pendingRace) replay(packed []byte) error {
	results, err := fitness.UnpackResults(packed)
	r.Next(len(results))
	for _, result := range results {
		r.Add(result)
	}
	return err
}

// A Proposal is a child that was made outside the search.
type Proposal struct {
	Warrior sim.Warrior
	// Operator names its maker, and Parents are the serials of up to two warriors.
	Operator string
	Parents  []int64
}

// Propose has children raced for a place in the hall of fame, in the next generation.
// Proposals are not saved.
func (e *Evolution) Propose(proposals ...Proposal) { e.proposals = append(e.proposals, proposals...) }

// enterOutsiders opens the races of the nominees and the proposals. They are few and promising,
// so they get more benefit of the doubt than a child does.
func (e *Evolution) enterOutsiders(o *islandOffspring) {
	const moreCaution = 3
	leader, r := o.island.members[0], e.stream()
	enter := func(candidate *birth, operator int) {
		terms := e.setup.terms(barFor(candidate.shape, o.island.Size, o.island.merits()), len(leader.evidence.Outcomes), false)
		terms.Caution, terms.Lead, terms.Turn = moreCaution*terms.Caution, 0, r.Float64()
		e.enter(o, candidate, operator, leader, terms)
	}
	for _, nominee := range e.nominees {
		if !o.island.has(nominee) {
			enter(&birth{Individual: nominee}, -1)
		}
	}
	for _, proposal := range e.proposals {
		operator := slices.IndexFunc(e.report.Operators, func(o OperatorOutcome) bool { return o.Name == proposal.Operator })
		if operator < 0 {
			operator = len(e.report.Operators)
			e.report.Operators = append(e.report.Operators, OperatorOutcome{Name: proposal.Operator})
		}
		e.create(proposal.Warrior, proposal.Operator, o.island).Parents = proposal.Parents
		enter(e.births[len(e.births)-1], operator)
	}
	e.nominees, e.proposals = nil, nil
}

// finishRaces plays the open races in steps, each at least as long as all before it.
func (e *Evolution) finishRaces(ctx context.Context, dispatch fitness.Dispatch, offspring []*islandOffspring) error {
	runner := e.runner(dispatch)
	for {
		var races []*fitness.Race
		for _, o := range offspring {
			for _, race := range o.open {
				races = append(races, &race.Race)
			}
		}
		if len(races) == 0 {
			return nil
		}
		played, err := e.list.Advance(ctx, runner, races)
		if err != nil {
			return err
		}
		for _, o := range offspring {
			for range o.open {
				work := e.count(played[0])
				o.island.Spent, o.island.Used, played = o.island.Spent+work, o.island.Used+work, played[1:]
			}
			e.narrow(o)
		}
	}
}

// narrow ends an island's races that are over. Only the more hopeful half of the others go on, or
// a young island, whose bar is low, would play dozens of races to their end.
func (e *Evolution) narrow(o *islandOffspring) {
	const fewest = 4
	open := slices.DeleteFunc(o.open, func(race *pendingRace) bool {
		fate, over := race.Fate()
		if over {
			e.conclude(o, race, fate)
		}
		return over
	})
	slices.SortStableFunc(open, func(a, b *pendingRace) int { return cmp.Compare(b.Hope(), a.Hope()) })
	o.open = open[:min(len(open), max((len(open)+1)/2, fewest))]
	for _, race := range open[len(o.open):] {
		e.conclude(o, race, fitness.Outrun)
	}
}

func (e *Evolution) conclude(o *islandOffspring, race *pendingRace, fate fitness.Fate) {
	race.candidate.fate, race.candidate.battles = fate, len(race.Results())
	newcomer, admitted := &member{Individual: race.candidate.Individual}, false
	if fate == fitness.Finished {
		e.record(newcomer, race.Evidence())
		if admitted = e.setup.admits(o.island.Size, o.island.merits(), newcomer.merit()); admitted {
			o.admitted = append(o.admitted, newcomer)
		}
	}
	if race.operator >= 0 {
		improved := admitted && newcomer.fitness() > race.baseline.fitness()
		e.report.Operators[race.operator].count(race.candidate.battles, admitted, improved)
	}
}
