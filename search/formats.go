package search

import (
	"bytes"
	"encoding/gob"
	"maps"
	"math/bits"
	"slices"

	"github.com/evolve/evolve/fitness"
)

// An earlierSearch is what carries over from the checkpoint of an earlier database format.
type earlierSearch struct {
	totals       totals
	individuals  []checkpointIndividual
	islands      [][]int64
	elites, hall []int64
	seed         int64
	records      operatorRecords
}

// readFormat2 reads gob, which matches fields by name.
func readFormat2(state []byte) (earlierSearch, error) {
	var saved struct {
		Next        int
		Serials     int64
		Individuals []struct {
			Serial int64
			Code   string
			Card   fitness.Rating
			Niche  int
		}
		Islands      []struct{ Members []int64 }
		Elites, Hall []int64
		Records      []struct {
			Operator string
			Record   operatorRecord
		}
	}
	err := gob.NewDecoder(bytes.NewReader(state)).Decode(&saved)
	s := earlierSearch{
		totals: totals{Next: saved.Next, Serials: saved.Serials, Islands: len(saved.Islands)},
		elites: saved.Elites, hall: saved.Hall, records: operatorRecords{},
	}
	for _, i := range saved.Individuals {
		s.individuals = append(s.individuals, checkpointIndividual{
			Serial: i.Serial, Genome: savedGenome{Code: []byte(i.Code)}, Niche: i.Niche, Rating: i.Card,
		})
	}
	for _, island := range saved.Islands {
		s.islands = append(s.islands, island.Members)
	}
	for _, record := range saved.Records {
		s.records[record.Operator] = record.Record
	}
	return s, err
}

const format3Tag = "evolution\n"

// readFormat3 reads CBOR, which does so too.
func readFormat3(state []byte) (earlierSearch, error) {
	type island struct{ Members []struct{ Serial int64 } }
	var saved struct {
		Totals      totals
		Individuals []struct {
			Serial   int64
			Genome   savedGenome
			Niche    int
			Evidence struct{ Card fitness.Rating }
		}
		Levels       []struct{ Active, Waiting []island }
		Elites, Hall []int64
		Seed         int64
		Records      operatorRecords
	}
	err := decoding.Unmarshal(state, &saved)
	s := earlierSearch{totals: saved.Totals, elites: saved.Elites, hall: saved.Hall, seed: saved.Seed, records: saved.Records}
	for _, i := range saved.Individuals {
		s.individuals = append(s.individuals, checkpointIndividual{
			Serial: i.Serial, Genome: i.Genome, Niche: i.Niche, Rating: i.Evidence.Card,
		})
	}
	for _, level := range slices.Backward(saved.Levels) {
		for _, island := range slices.Concat(level.Active, level.Waiting) {
			var members []int64
			for _, member := range island.Members {
				members = append(members, member.Serial)
			}
			s.islands = append(s.islands, members)
		}
	}
	return s, err
}

// loadEarlier keeps the hall of fame and the archive of a search that had played so many
// battles, and has its islands wait on the top level.
func (e *Evolution) loadEarlier(state []byte, battles int64) error {
	read := readFormat2
	state, isFormat3 := bytes.CutPrefix(state, []byte(format3Tag))
	if isFormat3 {
		read = readFormat3
	}
	saved, err := read(state)
	if err != nil {
		return err
	}
	known, err := e.restoreAll(saved.individuals)
	if err != nil {
		return err
	}
	e.totals, e.seed, e.setup.Seeds = saved.totals, known[saved.seed], nil
	maps.Copy(e.records, saved.records)
	e.hall.add(known.find(saved.hall)...)
	for _, individual := range known {
		individual.Rating.ObjectiveScore = individual.Rating.Score
	}
	for _, elite := range known.find(saved.elites) {
		e.archive[elite.Niche] = elite
	}
	for range bits.Len64(uint64(battles / (int64(2*e.setup.Islands) * e.budget(0)))) {
		e.levels = append(e.levels, new(level))
	}
	for _, members := range saved.islands {
		if top := e.levels[e.top()]; len(members) > 0 {
			top.waiting = append(top.waiting, e.newIsland(known.find(members)...))
		}
	}
	return nil
}
