package search

import (
	"bytes"
	"encoding/gob"
	"math/bits"
	"slices"

	"github.com/evolve/evolve/fitness"
)

// A format2Checkpoint is what a database of format 2 holds, as gob, which matches fields by name.
type format2Checkpoint struct {
	Next        int
	Serials     int64
	Individuals []struct {
		Serial int64
		Code   string
		Card   *fitness.Rating
		Niche  int
	}
	Islands      []struct{ Members []int64 }
	Elites, Hall []int64
	Records      []struct {
		Operator string
		Record   operatorRecord
	}
}

// loadFormat2 has the hall of fame and the islands of a search that had played so many battles
// wait on the top level.
func (e *Evolution) loadFormat2(state []byte, battles int64) error {
	var saved format2Checkpoint
	if err := gob.NewDecoder(bytes.NewReader(state)).Decode(&saved); err != nil {
		return err
	}
	known := map[int64]*Individual{}
	for _, s := range saved.Individuals {
		warrior, err := e.setup.Game.Decode(s.Code)
		if err != nil {
			return err
		}
		known[s.Serial] = &Individual{Serial: s.Serial, Warrior: warrior, Rating: s.Card, Niche: s.Niche}
	}
	e.totals = totals{Next: saved.Next, Serials: saved.Serials, Islands: len(saved.Islands)}
	e.hall, e.setup.Seeds = find(known, saved.Hall), nil
	for _, elite := range find(known, saved.Elites) {
		e.archive[elite.Niche] = elite
	}
	for _, record := range saved.Records {
		e.records[record.Operator] = record.Record
	}
	for range bits.Len64(uint64(battles) / uint64(2*e.setup.Islands*e.budget(0))) {
		e.levels = append(e.levels, new(level))
	}
	top := e.levels[e.top()]
	for _, old := range slices.Insert(saved.Islands, 0, struct{ Members []int64 }{saved.Hall}) {
		if len(old.Members) > 0 {
			island := e.newIsland(0)
			for _, individual := range find(known, old.Members) {
				island.members = append(island.members, &member{Individual: individual})
			}
			top.waiting = append(top.waiting, island)
		}
	}
	return nil
}
