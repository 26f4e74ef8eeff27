package search

import (
	"bytes"
	"encoding/gob"
	"errors"
	"fmt"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/sim"
)

// A snapshot is a [Search] between generations. Databases of format 2 hold it as gob,
// which matches fields by name, so rename and retype none.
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

type savedIsland struct{ Members []int64 }

type savedRecord struct {
	Operator string
	Record   operatorRecord
}

// Save records the search after a [Search.Close].
func (s *Search) Save() ([]byte, error) {
	saved := snapshot{
		Next: s.next, Serials: s.serials, Archive: s.depth,
		Elites: serials(distinct(s.archive[:])), Hall: serials(s.hall), HallSample: s.depth.Sample,
	}
	for _, individual := range s.living() {
		saved.Individuals = append(saved.Individuals,
			savedIndividual{individual.Serial, individual.Warrior.Code(), individual.Card, individual.Niche})
	}
	for _, island := range s.islands {
		saved.Islands = append(saved.Islands, savedIsland{serials(island)})
	}
	for _, operator := range s.operators {
		saved.Records = append(saved.Records, savedRecord{operator.Name, s.records[operator.Name]})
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
	s := New(plan)
	if len(saved.Islands) != len(s.islands) {
		return nil, errors.New("the saved search does not fit its config")
	}
	known := map[int64]*Individual{}
	for _, individual := range saved.Individuals {
		warrior, err := decode(individual.Code)
		if err != nil {
			return nil, fmt.Errorf("the saved search is damaged: %w", err)
		}
		known[individual.Serial] = &Individual{
			Serial: individual.Serial, Warrior: warrior, Card: individual.Card, Niche: individual.Niche,
		}
	}

	s.next, s.serials, s.hall = saved.Next, saved.Serials, find(known, saved.Hall)
	s.depth = depth{Sample: max(saved.HallSample, 1), Battles: saved.Archive.Battles}
	for i, island := range saved.Islands {
		s.islands[i] = find(known, island.Members)
	}
	for _, elite := range find(known, saved.Elites) {
		s.archive[elite.Niche] = elite
	}
	for _, record := range saved.Records {
		s.records[record.Operator] = record.Record
	}
	return s, nil
}
