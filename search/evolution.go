package search

import (
	"context"
	"errors"
	"slices"

	"math/rand/v2"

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
	births    []*birth
	proposals []Proposal
	slots     int // the streams of chance that it has used
}

// totals count from the start of the search.
type totals struct {
	Next, Islands             int
	Serials                   int64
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

// Step breeds a generation. After an error, the search can only be loaded again from
// its last save.
func (e *Evolution) Step(ctx context.Context, dispatch fitness.Dispatch) (Generation, error) {
	e.report = Generation{Number: e.Next(), Operators: e.records.outcomes(e.operators, e.setup.Adapt)}
	e.slots = 0
	before := serials(e.living())
	if e.totals.Battles == 0 {
		if err := e.begin(ctx, dispatch); err != nil {
			return Generation{}, err
		}
	}
	if err := e.refreshElites(ctx, dispatch); err != nil {
		return Generation{}, err
	}
	e.migrate()
	work := e.generationWork()
	rounds := e.rounds(work)
	for range rounds {
		if err := e.round(ctx, dispatch, work/rounds); err != nil {
			return Generation{}, err
		}
	}
	e.rateHall()
	e.report.Population = e.population()
	e.rankElites(e.report.Population)
	e.register()
	e.listDeaths(before)

	e.report.Hall, e.report.Elites = e.Hall(), distinct(e.archive[:])
	e.report.Diversity = e.setup.diversity(e.Next(), e.report.Population)
	e.records.learn(e.report.Operators)
	e.totals.Candidates += int64(e.report.Candidates)
	e.totals.Next++
	return e.report, nil
}

func (e *Evolution) round(ctx context.Context, dispatch fitness.Dispatch, work int64) error {
	quotas := e.schedule(work)
	islands := make([]*island, len(quotas))
	for i, q := range quotas {
		islands[i] = q.island
	}
	if err := e.refresh(ctx, dispatch, islands...); err != nil {
		return err
	}
	if err := e.breed(ctx, dispatch, quotas); err != nil {
		return err
	}
	if err := e.fillHall(ctx, dispatch, quotas); err != nil {
		return err
	}
	for _, q := range quotas {
		q.island.Overdraft += max(q.island.Spent-q.spentBefore-q.work, 0)
		if q.island != e.hall && e.isStale(q.island) {
			e.nominate(q.island)
		}
	}
	e.graduate()
	return nil
}

// stream is a source of chance that nothing else in the generation has.
func (e *Evolution) stream() *rand.Rand { return e.setup.stream(e.Next(), e.nextSlot()) }

func (e *Evolution) nextSlot() int {
	e.slots++
	return e.slots
}

// begin learns what a battle costs, from a few between opponents.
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
	for _, played := range results {
		e.count(played)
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
	for _, seed := range e.setup.Seeds {
		if islands[seed.Code()] == nil {
			island := e.newIsland()
			island.add(e.create(seed, fromSeed, island))
			islands[seed.Code()], e.hall.members = island, append(e.hall.members, &member{Individual: island.members[0].Individual})
		}
	}
	seeds := e.hall.individuals()
	e.renew(e.hall, 0)
	if err := e.refresh(ctx, dispatch, e.hall); err != nil {
		return err
	}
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
		members = append(members, island.individuals()...)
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
