package search

import (
	"context"
	"errors"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// A Setup is a plan, and all that it takes to judge warriors under it.
type Setup struct {
	Plan
	Game sim.Game
	Hill *fitness.Hill
	// Racing drops a child once it trails by Caution standard errors, but not before
	// it has played Opening battles. Without it, every candidate plays every start.
	Racing  bool
	Opening int
	Caution float64
	// WorkPerSecond is roughly the [sim.Result] Work that one core does in a second.
	// It sets the size of a generation, and nothing is timed.
	WorkPerSecond int64
}

func (s Setup) check() error {
	if s.Game == nil || s.WorkPerSecond < 1 || !(s.Caution >= 0) {
		return errors.New("a setup needs a Game, a WorkPerSecond above 0, and a Caution of 0 or more")
	}
	return errors.Join(s.Check(), s.Hill.Check())
}

// An Evolution is the whole state of the algorithm. It is not safe for concurrent use.
type Evolution struct {
	setup     Setup
	list      *fitness.List
	operators []genome.Operator
	arena     sim.Arena // in which newcomers run alone

	totals totals
	// levels ends with the one that is not open yet.
	levels  []*level
	archive [fitness.Niches]*Individual
	// seed is the best of the seeds, if there are any.
	seed *Individual
	hall *island
	// nominees wait to race for a place in the hall of fame.
	nominees []*Individual
	records  operatorRecords

	// The generation in progress.
	report    Generation
	births    []birth
	proposals []Proposal
	proposed  []*openRace // those of the proposals
	// spent is the work that has come back, and ranDry says that a batch found no new child.
	spent  int64
	ranDry bool
}

// totals count from the start of the search.
type totals struct {
	Next, Islands             int
	Serials, Streams          int64
	Work, Battles, Candidates int64
	// Sampled is how far into the list of battles its samples have come.
	Sampled int
}

// Begin starts a search, before its generation 0.
func Begin(setup Setup) (*Evolution, error) {
	if err := setup.check(); err != nil {
		return nil, err
	}
	return &Evolution{
		setup: setup, list: fitness.NewList(setup.Game, setup.Hill), operators: setup.Codec.Operators(),
		arena: setup.Game.NewArena(), levels: []*level{{}, {}}, records: operatorRecords{},
		hall: &island{islandState: islandState{ID: -1, Size: setup.HallOfFame}},
	}, nil
}

// Next is the number of the generation that Step will breed.
func (e *Evolution) Next() int { return e.totals.Next }

// Played counts the battles so far.
func (e *Evolution) Played() int64 { return e.totals.Battles }

// Step breeds a generation. It leaves tasks out for the next one, so that no core waits between the
// two, and those are given up when ctx is done. After an error, the search can only be loaded again
// from its last save.
func (e *Evolution) Step(ctx context.Context, dispatch fitness.Dispatch) (Generation, error) {
	e.report = Generation{Number: e.Next(), Operators: e.records.outcomes(e.operators, e.setup.Adapt)}
	e.spent, e.ranDry = 0, false
	before := serials(e.living())
	if e.totals.Battles == 0 {
		if err := e.begin(ctx, dispatch); err != nil {
			return Generation{}, err
		}
	}
	e.resend(ctx, dispatch)
	if err := e.refreshElites(ctx, dispatch); err != nil {
		return Generation{}, err
	}
	e.migrate()
	for work := e.generationWork(); e.spent < work || !e.isSettled(); {
		if e.Next() > 0 || e.spent >= work {
			e.fillHall()
		}
		if err := ctx.Err(); err != nil {
			return Generation{}, err
		}
		if err := e.round(ctx, dispatch); err != nil {
			return Generation{}, err
		}
	}
	return e.endGeneration(before)
}

// isSettled says that there is a champion, that the proposals have had their races, and that
// breeding has come to something.
func (e *Evolution) isSettled() bool {
	return len(e.hall.members) > 0 && len(e.proposals)+len(e.proposed) == 0 && (e.report.Candidates > 0 || e.ranDry)
}

// endGeneration needs the serials that were living when it began.
func (e *Evolution) endGeneration(before []int64) (Generation, error) {
	e.rateHall()
	population := e.population()
	e.rankElites(population)
	living := e.living()
	if err := e.register(living); err != nil {
		return Generation{}, err
	}
	e.listDeaths(before, serials(living))

	e.report.Hall, e.report.Elites = e.Hall(), distinct(e.archive[:])
	e.report.Diversity = e.setup.diversity(e.Next(), population)
	e.report.detach()
	e.records.learn(e.report.Operators)
	e.totals.Candidates += int64(e.report.Candidates)
	e.totals.Next++
	return e.report, nil
}

// takeStreams gives the first of so many numbers for sources of chance that nothing else has.
func (e *Evolution) takeStreams(count int) int64 {
	e.totals.Streams += int64(count)
	return e.totals.Streams - int64(count)
}

// begin learns what a battle costs, from a few between opponents.
func (e *Evolution) begin(ctx context.Context, dispatch fitness.Dispatch) error {
	const opponents, battles = 4, 4
	for i := range opponents {
		warrior := e.setup.Hill.Opponents[i*len(e.setup.Hill.Opponents)/opponents].Warrior
		evidence, err := e.list.Examine(ctx, e.runner(dispatch), e.list.Sample(i*battles, battles), warrior)
		if err != nil {
			return err
		}
		e.countEvidence(evidence[0])
	}
	return e.plantSeeds(ctx, dispatch)
}

// plantSeeds has the seeds compete for the hall of fame, and gives each an island that waits on
// the first level, the best first.
func (e *Evolution) plantSeeds(ctx context.Context, dispatch fitness.Dispatch) error {
	if len(e.setup.Seeds) == 0 {
		return nil
	}
	islands := map[string]*island{}
	var seeds []*Individual
	for _, seed := range e.setup.Seeds {
		if islands[seed.Code()] == nil {
			island := e.newIsland()
			island.add(e.newIndividual(seed, fromSeed, island))
			islands[seed.Code()], seeds = island, append(seeds, island.arrivals[0])
			e.addBirth(island.arrivals[0], fitness.Finished, 0)
		}
	}
	e.hall.Sample = e.sampleFor(e.hall, 0)
	e.totals.Sampled += e.list.Battles(e.hall.Sample)
	members, err := e.examine(ctx, dispatch, e.hall.Sample, seeds)
	if err != nil {
		return err
	}
	e.hall.members = survivors(e.hall.Size, (*member).merit, members)
	slices.SortStableFunc(seeds, bestFirst)
	for _, seed := range seeds {
		e.levels[0].waiting = append(e.levels[0].waiting, islands[seed.Warrior.Code()])
	}
	e.seed = seeds[0]
	return nil
}

// MoveHill replaces the hill between generations. The next one judges everybody again.
func (e *Evolution) MoveHill(hill *fitness.Hill) {
	e.setup.Hill, e.list = hill, fitness.NewList(e.setup.Game, hill)
	for _, individual := range e.living() {
		individual.sample = fitness.Sample{}
	}
	for _, island := range e.islands() {
		island.forget()
	}
}

// population lists the members of the islands that breed, each once.
func (e *Evolution) population() []*Individual {
	members := e.hall.individuals()
	for _, level := range slices.Backward(e.levels) {
		for _, island := range level.active {
			members = append(members, island.individuals()...)
		}
	}
	return distinct(members)
}

// living lists every individual that the search still holds.
func (e *Evolution) living() []*Individual {
	var members []*Individual
	for _, island := range e.islands() {
		members = append(append(members, island.individuals()...), island.held()...)
	}
	return distinct(members, e.archive[:], e.nominees, []*Individual{e.seed})
}

// islands lists every island, from the hall of fame down.
func (e *Evolution) islands() []*island {
	all := []*island{e.hall}
	for _, level := range slices.Backward(e.levels) {
		all = append(append(all, level.active...), level.waiting...)
	}
	return all
}
