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
	seed    *Individual
	hall    []*Individual
	records operatorRecords

	// The generation in progress.
	report    Generation
	births    []birth
	proposals []Proposal
}

// totals count from the start of the search.
type totals struct {
	Next, Islands             int
	Serials                   int64
	Work, Battles, Candidates int64
}

// Begin starts a search, before its generation 0.
func Begin(setup Setup) (*Evolution, error) {
	if err := setup.check(); err != nil {
		return nil, err
	}
	return &Evolution{
		setup: setup, list: fitness.NewList(setup.Game, setup.Hill), operators: setup.Codec.Operators(),
		arena: setup.Game.NewArena(), levels: []*level{{}, {}}, records: operatorRecords{},
	}, nil
}

// Next is the number of the generation that Step will breed.
func (e *Evolution) Next() int { return e.totals.Next }

// Played counts the battles so far.
func (e *Evolution) Played() int64 { return e.totals.Battles }

// Hall lists the hall of fame, champion first. It is empty before generation 0.
func (e *Evolution) Hall() []*Individual { return e.hall }

// Step breeds a generation. After an error, the search can only be loaded again from
// its last save.
func (e *Evolution) Step(ctx context.Context, dispatch fitness.Dispatch) (Generation, error) {
	e.report = Generation{Number: e.Next(), Operators: e.records.outcomes(e.operators, e.setup.Adapt)}
	before := serials(e.living())
	if e.totals.Battles == 0 {
		if err := e.begin(ctx, dispatch); err != nil {
			return Generation{}, err
		}
	}
	e.migrate()
	quotas := e.schedule()
	if err := e.refresh(ctx, dispatch); err != nil {
		return Generation{}, err
	}
	if err := e.breed(ctx, dispatch, quotas); err != nil {
		return Generation{}, err
	}
	e.report.Population = e.population()
	e.rankElites(e.report.Population)
	e.graduate()
	if err := e.refresh(ctx, dispatch); err != nil {
		return Generation{}, err
	}
	e.climb()
	e.rankHall()
	e.register()
	e.listDeaths(before)

	e.report.Hall, e.report.Elites = e.hall, distinct(e.archive[:])
	e.report.Diversity = e.setup.diversity(e.Next(), e.report.Population)
	e.records.learn(e.report.Operators)
	e.totals.Candidates += int64(e.report.Candidates)
	e.totals.Next++
	return e.report, nil
}

// begin learns what a battle costs, from a few between opponents, and gives each seed
// an island that waits on the first level.
func (e *Evolution) begin(ctx context.Context, dispatch fitness.Dispatch) error {
	const opponents, battles = 4, 4
	var trials []fitness.Trial
	for i := range opponents {
		warrior := e.setup.Hill.Opponents[i*len(e.setup.Hill.Opponents)/opponents].Warrior
		sample := e.list.Sample(i*battles, battles)
		trials = append(trials, fitness.Trial{Warrior: warrior, Sample: sample, Entries: e.list.Entries(sample, warrior)})
	}
	results, err := e.list.Play(ctx, e.runner(dispatch), trials)
	if err != nil {
		return err
	}
	e.count(results...)
	taken := map[string]bool{}
	for _, seed := range e.setup.Seeds {
		if !taken[seed.Code()] {
			taken[seed.Code()] = true
			island := e.newIsland(0)
			island.members = []*member{{Individual: e.create(seed, fromSeed, island)}}
			e.levels[0].waiting = append(e.levels[0].waiting, island)
		}
	}
	if err := e.refresh(ctx, dispatch); err != nil {
		return err
	}
	if e.levels[0].rank(); len(e.setup.Seeds) > 0 {
		e.seed = e.levels[0].waiting[0].members[0].Individual
	}
	return nil
}

// MoveHill replaces the hill between generations. The next one judges everybody again.
func (e *Evolution) MoveHill(hill *fitness.Hill) {
	e.setup.Hill, e.list = hill, fitness.NewList(e.setup.Game, hill)
	for _, individual := range e.living() {
		individual.evidence = nil
	}
	for _, island := range e.islands() {
		island.forget()
	}
}

// population lists the members of the islands that breed, each once.
func (e *Evolution) population() []*Individual {
	var members []*Individual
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
		members = append(members, island.individuals()...)
	}
	return distinct(members, e.archive[:], e.hall, []*Individual{e.seed})
}
