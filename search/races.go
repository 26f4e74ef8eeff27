package search

import (
	"cmp"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// An openRace is one that lasts from wave to wave.
type openRace struct {
	fitness.Race
	candidate *Individual
	// baseline may have lost its place since. It is nil where the candidate only plays the sample.
	baseline *member
	// isNominee says that the candidate was born before.
	isNominee bool

	code *fitness.Shared
	legs []fitness.Leg // those that are out
}

func (e *Evolution) newRace(candidate *Individual, baseline *member, terms fitness.Terms) *openRace {
	if baseline.arranged == nil {
		baseline.arranged = e.list.NewBaseline(baseline.evidence, genome.Program(baseline.Warrior))
	}
	race := &openRace{candidate: candidate, baseline: baseline}
	race.Begin(baseline.arranged, genome.Program(candidate.Warrior), terms)
	return race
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

// enterOutsiders opens the races of the proposals, and perhaps of the nominees. They are few and
// promising, so they get more benefit of the doubt than a child does.
func (e *Evolution) enterOutsiders(withNominees bool) {
	const moreCaution = 3
	hall, chance := e.hall, e.setup.stream(e.takeStreams(1))
	enter := func(candidate *Individual) *openRace {
		terms := e.setup.terms(barFor(candidate.shape, hall.Size, hall.merits()), len(hall.members[0].evidence.Outcomes), false)
		terms.Caution, terms.Lead, terms.Turn = moreCaution*terms.Caution, 0, chance.Float64()
		hall.races = slices.Insert(hall.races, 0, e.newRace(candidate, hall.members[0], terms))
		return hall.races[0]
	}
	if withNominees {
		for _, nominee := range e.nominees {
			if !hall.has(nominee) && !slices.ContainsFunc(hall.races, func(r *openRace) bool { return r.candidate == nominee }) {
				enter(nominee).isNominee = true
			}
		}
		e.nominees = nil
	}
	for _, proposal := range slices.Backward(e.proposals) {
		candidate := e.newIndividual(proposal.Warrior, proposal.Operator, hall)
		candidate.Parents = proposal.Parents
		e.proposed = append(e.proposed, enter(candidate))
	}
	e.proposals = nil
}

// planSteps shares about so many battles among an island's races, the most hopeful first, and counts
// those that it has given out. The others wait, and most of them end as the bar rises.
func (e *Evolution) planSteps(i *island, w *wave, battles int) (given int) {
	// A smaller step wastes less on a race that fails, and a larger one needs fewer waves.
	const growth = 3
	for _, race := range i.races {
		if given > 0 && given >= battles {
			break
		}
		step := min(growth*race.Played(), battles-given)
		if step = max(step, w.Leg); step+step/2 >= race.Left() {
			step = race.Left()
		}
		if w.Steps = append(w.Steps, step); e.setup.Racing {
			step = min(step, 2*growth*max(race.Played(), e.setup.Opening, 1)) // a young race seldom lasts its leg
		}
		given += step
	}
	return given
}

func (r *openRace) appendLegs(tasks []fitness.Task, sample fitness.Sample, battles, length int) []fitness.Task {
	if r.code == nil {
		r.code = fitness.Share([]byte(r.candidate.Warrior.Code()))
	}
	shared := []*fitness.Shared{r.code}
	if r.baseline != nil {
		shared = append(shared, r.baseline.share())
	}
	r.legs = r.Legs(battles, length)
	for _, leg := range r.legs {
		tasks = append(tasks, fitness.Task{Data: encodeTask(legTag, legTask{Sample: sample, Leg: leg}), Shared: shared})
	}
	return tasks
}

// joinLegs gives a race the first of the answers, and gives the others back.
func (e *Evolution) joinLegs(i *island, race *openRace, answers [][]byte) ([][]byte, error) {
	shown := make([]fitness.Progress, len(race.legs))
	for leg := range shown {
		if err := decoding.Unmarshal(answers[leg], &shown[leg]); err != nil {
			return nil, err
		}
		battles := len(shown[leg].Outcomes)
		e.charge(i, battles, shown[leg].Cost, shown[leg].Cost+int64(battles)*e.setup.overhead())
	}
	return answers[len(shown):], race.Join(race.legs, shown)
}

// concludeRaces ends those that are over, and gives the finishers that are offered to the island.
func (e *Evolution) concludeRaces(i *island) (admitted []*member) {
	merits := i.merits()
	i.races = slices.DeleteFunc(i.races, func(race *openRace) bool {
		fate, over := race.Fate()
		if !over {
			return false
		}
		newcomer, isAdmitted := &member{Individual: race.candidate}, false
		if fate == fitness.Finished {
			e.record(newcomer, race.Evidence())
			if isAdmitted = e.setup.admits(i.Size, merits, newcomer.merit()); isAdmitted {
				admitted = append(admitted, newcomer)
			}
		}
		e.conclude(race, fate, isAdmitted, isAdmitted && newcomer.fitness() > race.baseline.fitness())
		return true
	})
	return admitted
}

func (e *Evolution) conclude(race *openRace, fate fitness.Fate, survived, improved bool) {
	e.proposed = slices.DeleteFunc(e.proposed, func(r *openRace) bool { return r == race })
	if race.isNominee {
		return
	}
	e.addBirth(race.candidate, fate, race.Played())
	if name := race.candidate.Operator; name != fromRandom {
		operator := slices.IndexFunc(e.report.Operators, func(o OperatorOutcome) bool { return o.Name == name })
		if operator < 0 {
			operator, e.report.Operators = len(e.report.Operators), append(e.report.Operators, OperatorOutcome{Name: name})
		}
		e.report.Operators[operator].count(race.Played(), survived, improved)
	}
}

// reviewRaces holds the open races to the island's new bars, and puts the most hopeful first.
func (e *Evolution) reviewRaces(i *island) {
	const most = 512
	merits, leads := i.merits(), map[*openRace]float64{}
	for _, race := range i.races {
		race.Bar = barFor(race.candidate.shape, i.Size, merits)
		race.Review()
		leads[race] = race.Hope() - max(race.Bar, merits[len(merits)-1].Fitness)
	}
	e.concludeRaces(i) // none has finished, since none has played
	slices.SortStableFunc(i.races, func(a, b *openRace) int { return cmp.Compare(leads[b], leads[a]) })
	e.dropRaces(i, most)
}

// dropRaces gives up all but the first few.
func (e *Evolution) dropRaces(i *island, kept int) {
	kept = min(kept, len(i.races))
	for _, race := range i.races[kept:] {
		e.conclude(race, fitness.Outrun, false, false)
	}
	i.races = slices.Delete(i.races, kept, len(i.races))
}
