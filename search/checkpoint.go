package search

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"github.com/fxamacker/cbor/v2"

	"github.com/evolve/evolve/fitness"
)

// checkpointTag tells a checkpoint from those of earlier database formats.
const checkpointTag = "evolution 4\n"

// A checkpoint is an evolution between generations. Databases hold it as CBOR, which
// matches fields by name: add fields freely, but rename and retype none. That goes for
// the structs in it too.
type checkpoint struct {
	Totals           totals
	Individuals      []checkpointIndividual
	Hall             checkpointIsland
	Levels           []checkpointLevel
	Elites, Nominees []int64
	Seed             int64
	Records          operatorRecords
}

type checkpointIndividual struct {
	Serial int64
	Genome savedGenome
	Niche  int
	Rating fitness.Rating // without its matchups
	Sample fitness.Sample
}

type checkpointLevel struct {
	Active, Waiting []checkpointIsland
	Finished        int
}

type checkpointIsland struct {
	State    islandState
	Members  []int64
	Evidence []*fitness.Evidence
	// Former is how many of the last Members are only the baselines of races.
	Former   int
	Arrivals []int64
	Races    []checkpointRace
	Wave     *wavePlan
	Elites   []int64 // the wave's
}

type checkpointRace struct {
	// Nominee is a serial, or 0 for the child that the next fields describe.
	Nominee  int64
	Genome   savedGenome
	Operator string
	Parents  []int64
	Niche    int
	// Baseline counts through the island's Members.
	Baseline int
	SoFar    raceSoFar
}

// Save records the search between generations.
func (e *Evolution) Save() ([]byte, error) {
	saved := checkpoint{
		Totals: e.totals, Hall: saveIslands(e.hall)[0], Records: e.records,
		Elites: serials(distinct(e.archive[:])), Nominees: serials(e.nominees),
	}
	if e.seed != nil {
		saved.Seed = e.seed.Serial
	}
	for _, i := range e.living() {
		individual := checkpointIndividual{
			Serial: i.Serial, Genome: i.genome(), Niche: i.Niche, Rating: *i.Rating, Sample: i.sample,
		}
		individual.Rating.Matchups = nil
		saved.Individuals = append(saved.Individuals, individual)
	}
	for _, level := range e.levels {
		saved.Levels = append(saved.Levels, checkpointLevel{saveIslands(level.active...), saveIslands(level.waiting...), level.finished})
	}
	encoding, err := cbor.EncOptions{Sort: cbor.SortBytewiseLexical}.EncMode()
	if err != nil {
		return nil, err
	}
	state, err := encoding.Marshal(saved)
	return append([]byte(checkpointTag), state...), err
}

func saveIslands(islands ...*island) (saved []checkpointIsland) {
	for _, island := range islands {
		s := checkpointIsland{State: island.islandState, Arrivals: serials(island.arrivals)}
		members := slices.Clone(island.members)
		for _, race := range island.races {
			if !slices.Contains(members, race.baseline) {
				members, s.Former = append(members, race.baseline), s.Former+1
			}
			s.Races = append(s.Races, saveRace(race, slices.Index(members, race.baseline)))
		}
		for _, m := range members {
			s.Members, s.Evidence = append(s.Members, m.Serial), append(s.Evidence, m.evidence)
		}
		if island.wave != nil {
			s.Wave, s.Elites = &island.wave.wavePlan, serials(island.wave.elites)
		}
		saved = append(saved, s)
	}
	return saved
}

func saveRace(race *openRace, baseline int) checkpointRace {
	saved, c := checkpointRace{Baseline: baseline, SoFar: raceSoFar{race.Terms, race.Progress}}, race.candidate
	if race.isNominee {
		saved.Nominee = c.Serial
	} else {
		saved.Genome, saved.Operator, saved.Parents, saved.Niche = c.genome(), c.Operator, serials(c.parents), c.Niche
	}
	return saved
}

// Continue goes on with a saved search, under the setup that it had. The individuals
// that it brings back have lost their island, operator and parents.
//
// It takes what earlier database formats hold too, of a search that had played so many battles.
// That search's warriors then go on, from the level that so much work would have reached.
func Continue(setup Setup, state []byte, battles int64) (*Evolution, error) {
	e, err := Begin(setup)
	if err != nil {
		return nil, err
	}
	if encoded, isCurrent := bytes.CutPrefix(state, []byte(checkpointTag)); isCurrent {
		err = e.load(encoded)
	} else {
		err = e.loadEarlier(state, battles)
	}
	if err == nil && e.Next() > 0 && len(e.Hall()) == 0 {
		err = errors.New("it has no champion")
	}
	if err != nil {
		return nil, fmt.Errorf("the saved search is damaged: %w", err)
	}
	return e, nil
}

// A roster is the individuals of a checkpoint, by their serials.
type roster map[int64]*Individual

func (e *Evolution) restoreAll(individuals []checkpointIndividual) (roster, error) {
	known := roster{}
	for _, s := range individuals {
		warrior, err := e.setup.restore(s.Genome)
		if err != nil {
			return nil, err
		}
		known[s.Serial] = &Individual{
			Serial: s.Serial, Warrior: warrior, Niche: s.Niche, Rating: &s.Rating,
			sample: s.Sample, shape: e.setup.shapeOf(warrior), design: s.Genome.Design,
		}
	}
	return known, nil
}

func (r roster) find(serials []int64) (found []*Individual) {
	for _, serial := range serials {
		found = append(found, r[serial])
	}
	return found
}

func (e *Evolution) loadIslands(known roster, saved ...checkpointIsland) (islands []*island, err error) {
	for _, s := range saved {
		island := &island{islandState: s.State, arrivals: known.find(s.Arrivals)}
		for rank, individual := range known.find(s.Members) {
			island.members = append(island.members, &member{Individual: individual, evidence: s.Evidence[rank]})
		}
		for _, race := range s.Races {
			if err := e.loadRace(known, island, race); err != nil {
				return nil, err
			}
		}
		island.members = slices.Clip(island.members[:len(island.members)-s.Former])
		// A Go program may go on with other operators than the wave was planned for.
		if w := s.Wave; w != nil && (w.Batches == 0 || len(w.Brief.Rates) == len(e.operators)) {
			island.wave = &wave{wavePlan: *w, elites: known.find(s.Elites)}
		}
		islands = append(islands, island)
	}
	return islands, nil
}

func (e *Evolution) loadRace(known roster, i *island, saved checkpointRace) error {
	candidate := known[saved.Nominee]
	if candidate == nil {
		warrior, err := e.setup.restore(saved.Genome)
		if err != nil {
			return err
		}
		candidate = &Individual{
			Warrior: warrior, Niche: saved.Niche, Island: i.ID, Operator: saved.Operator,
			shape: e.setup.shapeOf(warrior), design: saved.Genome.Design, parents: known.find(saved.Parents),
		}
	}
	race := e.newRace(candidate, i.members[saved.Baseline], saved.SoFar.Terms)
	race.isNominee, i.races = saved.Nominee != 0, append(i.races, race)
	return race.Resume(saved.SoFar.Progress)
}

func (e *Evolution) load(state []byte) error {
	var saved checkpoint
	if err := decoding.Unmarshal(state, &saved); err != nil {
		return err
	}
	known, err := e.restoreAll(saved.Individuals)
	if err != nil {
		return err
	}
	e.totals, e.records, e.seed, e.levels = saved.Totals, saved.Records, known[saved.Seed], nil
	halls, err := e.loadIslands(known, saved.Hall)
	if err != nil {
		return err
	}
	e.hall, e.nominees = halls[0], known.find(saved.Nominees)
	for _, m := range e.hall.members {
		m.untallied, m.tallied = m.evidence, true
		e.addMatchups(m.Individual)
	}
	for _, elite := range known.find(saved.Elites) {
		e.archive[elite.Niche] = elite
	}
	for _, s := range saved.Levels {
		islands, err := e.loadIslands(known, slices.Concat(s.Active, s.Waiting)...)
		if err != nil {
			return err
		}
		e.levels = append(e.levels, &level{slices.Clip(islands[:len(s.Active)]), islands[len(s.Active):], s.Finished})
	}
	if len(e.levels) < 2 || e.records == nil {
		return errors.New("it has no islands")
	}
	return nil
}
