package search

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/fxamacker/cbor/v2"

	"github.com/evolve/evolve/fitness"
)

// checkpointTag tells a checkpoint from one of database format 2.
const checkpointTag = "evolution\n"

// A checkpoint is an evolution between generations. Databases hold it as CBOR, which
// matches fields by name: add fields freely, but rename and retype none. That goes for
// the structs in it too.
type checkpoint struct {
	Totals      totals
	Individuals []checkpointIndividual
	Levels      []checkpointLevel
	Elites      []int64
	Hall        []int64
	Seed        int64
	Records     operatorRecords
}

type checkpointIndividual struct {
	Serial       int64
	Genome       savedGenome
	Niche, Level int
	Evidence     *fitness.Evidence
	HasMatchups  bool
}

type checkpointLevel struct {
	Active, Waiting []checkpointIsland
	Finished        int
	Last            style
}

type checkpointIsland struct {
	State   islandState
	Members []checkpointMember
}

type checkpointMember struct {
	Serial int64
	// Shared says that its evidence is its individual's.
	Shared   bool
	Evidence *fitness.Evidence
}

// Save records the search between generations.
func (e *Evolution) Save() ([]byte, error) {
	saved := checkpoint{
		Totals: e.totals, Elites: serials(distinct(e.archive[:])), Hall: serials(e.hall), Records: e.records,
	}
	if e.seed != nil {
		saved.Seed = e.seed.Serial
	}
	for _, i := range e.living() {
		saved.Individuals = append(saved.Individuals, checkpointIndividual{
			Serial: i.Serial, Genome: saveGenome(i.Warrior), Niche: i.Niche, Level: i.level,
			Evidence: i.evidence, HasMatchups: i.evidence != nil && i.Rating.Matchups != nil,
		})
	}
	for _, level := range e.levels {
		saved.Levels = append(saved.Levels, checkpointLevel{
			Active: saveIslands(level.active), Waiting: saveIslands(level.waiting), Finished: level.finished, Last: level.last,
		})
	}
	encoding, err := cbor.EncOptions{Sort: cbor.SortBytewiseLexical}.EncMode()
	if err != nil {
		return nil, err
	}
	state, err := encoding.Marshal(saved)
	return append([]byte(checkpointTag), state...), err
}

func saveIslands(islands []*island) (saved []checkpointIsland) {
	for _, island := range islands {
		members := make([]checkpointMember, len(island.members))
		for i, m := range island.members {
			members[i] = checkpointMember{Serial: m.Serial, Evidence: m.evidence}
			if m.evidence != nil && m.evidence.Sample == m.Individual.evidence.Sample {
				members[i] = checkpointMember{Serial: m.Serial, Shared: true}
			}
		}
		saved = append(saved, checkpointIsland{island.islandState, members})
	}
	return saved
}

// Continue goes on with a saved search, under the setup that it had. The individuals
// that it brings back have lost their island, operator and parents.
//
// It takes the state that database format 2 holds too, of a search that had played so many battles. That search's
// best warriors then go on, from the level that so much work would have reached.
func Continue(setup Setup, state []byte, battles int64) (*Evolution, error) {
	e, err := Begin(setup)
	if err != nil {
		return nil, err
	}
	if encoded, tagged := bytes.CutPrefix(state, []byte(checkpointTag)); tagged {
		err = e.load(encoded)
	} else {
		err = e.loadFormat2(state, battles)
	}
	if err != nil {
		return nil, fmt.Errorf("the saved search is damaged: %w", err)
	}
	return e, nil
}

func (e *Evolution) load(state []byte) error {
	var saved checkpoint
	if err := decoding.Unmarshal(state, &saved); err != nil {
		return err
	}
	known := map[int64]*Individual{}
	for _, s := range saved.Individuals {
		warrior, err := e.setup.restore(s.Genome)
		if err != nil {
			return err
		}
		individual := &Individual{
			Serial: s.Serial, Warrior: warrior, Niche: s.Niche, Rating: new(fitness.Rating), level: s.Level, evidence: s.Evidence,
		}
		if s.Evidence != nil {
			individual.Rating = &s.Evidence.Rating
		}
		if s.HasMatchups {
			e.addMatchups([]*Individual{individual})
		}
		known[s.Serial] = individual
	}
	e.totals, e.records, e.seed, e.levels = saved.Totals, saved.Records, known[saved.Seed], nil
	e.hall = find(known, saved.Hall)
	for _, elite := range find(known, saved.Elites) {
		e.archive[elite.Niche] = elite
	}
	for _, s := range saved.Levels {
		e.levels = append(e.levels, &level{loadIslands(known, s.Active), loadIslands(known, s.Waiting), s.Finished, s.Last})
	}
	if len(e.levels) < 2 || e.records == nil {
		return errors.New("it has no islands")
	}
	return nil
}

func loadIslands(known map[int64]*Individual, saved []checkpointIsland) (islands []*island) {
	for _, s := range saved {
		island := &island{islandState: s.State}
		for _, m := range s.Members {
			if m.Shared {
				m.Evidence = known[m.Serial].evidence
			}
			island.members = append(island.members, &member{known[m.Serial], m.Evidence})
		}
		islands = append(islands, island)
	}
	return islands
}

func find(known map[int64]*Individual, serials []int64) (found []*Individual) {
	for _, serial := range serials {
		found = append(found, known[serial])
	}
	return found
}
