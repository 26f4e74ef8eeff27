package search

import (
	"bytes"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/fxamacker/cbor/v2"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/evidence"
)

// checkpointTag tells a checkpoint from the state that a [Search] saves.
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
	Evidence     *evidence.Evidence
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
	Evidence *evidence.Evidence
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
			Evidence: i.evidence, HasMatchups: i.evidence != nil && i.Card.Matchups != nil,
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
// It takes the state of a [Search] too, which had played so many battles. That search's
// best warriors then go on, from the level that so much work would have reached.
func Continue(setup Setup, state []byte, battles int64) (*Evolution, error) {
	e, err := Begin(setup)
	if err != nil {
		return nil, err
	}
	if encoded, tagged := bytes.CutPrefix(state, []byte(checkpointTag)); !tagged {
		err = e.adopt(state, battles)
	} else if err = e.load(encoded); err != nil {
		err = fmt.Errorf("the saved search is damaged: %w", err)
	}
	return e, err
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
			Serial: s.Serial, Warrior: warrior, Niche: s.Niche, Card: new(fitness.Card), level: s.Level, evidence: s.Evidence,
		}
		if s.Evidence != nil {
			individual.Card = &s.Evidence.Card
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

// adopt takes over from a [Search]. Its hall of fame and its islands wait on the top level.
func (e *Evolution) adopt(state []byte, battles int64) error {
	old, err := Restore(e.setup.Plan, state, e.setup.Game.Decode)
	if err != nil {
		return err
	}
	e.totals = totals{Next: old.next, Serials: old.serials, Islands: len(old.islands)}
	e.records, e.archive, e.hall, e.setup.Seeds = old.records, old.archive, old.hall, nil
	for range bits.Len64(uint64(battles) / uint64(2*e.setup.Islands*e.budget(0))) {
		e.levels = append(e.levels, new(level))
	}
	top := e.levels[e.top()]
	for _, individuals := range slices.Concat([][]*Individual{old.hall}, old.islands) {
		if len(individuals) > 0 {
			island := e.newIsland(0)
			for _, individual := range individuals {
				island.members = append(island.members, &member{Individual: individual})
			}
			top.waiting = append(top.waiting, island)
		}
	}
	return nil
}
