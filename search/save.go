package search

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/sim"
)

// A snapshot is a search between generations. Databases hold it as gob, which
// matches fields by name: add fields freely, but rename and retype none.
type snapshot struct {
	Next        int
	Serials     int64
	Individuals []savedIndividual
	Islands     []savedIsland
	Archive     depth
	Elites      []int64
	Hall        []int64
	HallSample  int
	Records     []savedRecord
}

type savedIndividual struct {
	Serial int64
	Code   string
	Card   *fitness.Card
	Niche  int
}

type savedIsland struct {
	Members  []int64
	Depth    depth
	Improved int
}

type savedRecord struct {
	Operator string
	Record   operatorRecord
}

// Save records the search after a [Search.Close].
func (s *Search) Save() ([]byte, error) {
	saved := snapshot{
		Next: s.next, Serials: s.serials, Archive: s.archive.depth,
		Elites: serials(s.archive.elites()), Hall: serials(s.hall), HallSample: s.hallSample,
	}
	for _, individual := range s.living() {
		saved.Individuals = append(saved.Individuals,
			savedIndividual{individual.Serial, individual.Warrior.Code(), individual.Card, individual.Niche})
	}
	for _, island := range s.islands {
		saved.Islands = append(saved.Islands, savedIsland{serials(island.members), island.depth, island.improved})
	}
	for i, record := range s.records {
		saved.Records = append(saved.Records, savedRecord{s.operators[i].Name, record})
	}
	var state bytes.Buffer
	err := gob.NewEncoder(&state).Encode(saved)
	return state.Bytes(), err
}

// Restore continues a saved search under the plan that it began with. The
// individuals that it brings back have lost their island, operator and parents.
func Restore(plan Plan, state []byte, decode func(code string) (sim.Warrior, error)) (*Search, error) {
	var saved snapshot
	if err := gob.NewDecoder(bytes.NewReader(state)).Decode(&saved); err != nil {
		return nil, fmt.Errorf("the saved search is damaged: %w", err)
	}
	if len(saved.Islands) != plan.Islands {
		return nil, errors.New("the saved search does not fit its config")
	}
	known := map[int64]*Individual{}
	for _, individual := range saved.Individuals {
		warrior, err := decode(individual.Code)
		if err != nil {
			return nil, fmt.Errorf("the saved search is damaged: %w", err)
		}
		known[individual.Serial] = &Individual{Serial: individual.Serial, Warrior: warrior, Card: individual.Card, Niche: individual.Niche}
	}
	find := func(serials []int64) (found []*Individual) {
		for _, serial := range serials {
			found = append(found, known[serial])
		}
		return found
	}

	s := New(plan)
	s.next, s.serials, s.archive.depth = saved.Next, saved.Serials, saved.Archive
	s.hall, s.hallSample = find(saved.Hall), saved.HallSample
	for i, island := range saved.Islands {
		s.islands[i].members, s.islands[i].depth, s.islands[i].improved = find(island.Members), island.Depth, island.Improved
	}
	for _, elite := range find(saved.Elites) {
		s.archive.cells[elite.Niche] = elite
	}
	for _, record := range saved.Records {
		for i, operator := range s.operators {
			if operator.Name == record.Operator {
				s.records[i] = record.Record
			}
		}
	}
	return s, nil
}

func serials(individuals []*Individual) []int64 {
	numbers := make([]int64, len(individuals))
	for i, individual := range individuals {
		numbers[i] = individual.Serial
	}
	return numbers
}
