package search

import (
	"maps"
	"math/rand/v2"

	"github.com/evolve/evolve/genome"
)

// Some numbers of a warrior decide its strength, and a bad value for them is soon found out. Others
// hardly matter, and so have long races. Drawn equally often, those would use up most of the battles.
// So each site gets about the same battles, and more if its children have been improvements.

// A siteName is an operator's index, above the key of one of its sites. It is 0 for none.
type siteName uint64

func nameSite(operator int, site genome.Site) siteName {
	return siteName(operator+1)<<32 | siteName(site.Key)
}

// A siteRecord is how the children made at a site have done, on all islands.
type siteRecord struct {
	_                                 struct{} `cbor:",toarray"`
	Candidates, Battles, Improvements float32
}

type siteRecords map[siteName]siteRecord

func (records siteRecords) count(name siteName, battles int, improved bool) {
	if name == 0 {
		return
	}
	record := siteRecord{Candidates: 1, Battles: float32(battles)}
	if improved {
		record.Improvements = 1
	}
	records[name] = records[name].plus(record)
}

func (r siteRecord) plus(more siteRecord) siteRecord {
	return siteRecord{
		Candidates: r.Candidates + more.Candidates, Battles: r.Battles + more.Battles, Improvements: r.Improvements + more.Improvements,
	}
}

func (records siteRecords) add(more siteRecords) {
	for name, record := range more {
		records[name] = records[name].plus(record)
	}
}

// fade makes the past count for less, and forgets sites that are no longer tried.
func (records siteRecords) fade() {
	const least = 0.25
	maps.DeleteFunc(records, func(_ siteName, record siteRecord) bool { return record.Candidates < least })
	for name, r := range records {
		records[name] = siteRecord{Candidates: memory * r.Candidates, Battles: memory * r.Battles, Improvements: memory * r.Improvements}
	}
}

// draw picks one of an operator's sites.
func (records siteRecords) draw(r *rand.Rand, operator int, sites []genome.Site) int {
	const (
		trustedCandidates, theirBattles = 2, 120
		// A site with few values has soon had them all, so it is charged as if its races were long.
		exhaustion = 4000
	)
	var all siteRecord
	for _, site := range sites {
		all = all.plus(records[nameSite(operator, site)])
	}
	odds := make([]float64, len(sites))
	for i, site := range sites {
		record := records[nameSite(operator, site)]
		battles := float64(record.Battles+theirBattles)/float64(record.Candidates+trustedCandidates) + exhaustion/float64(site.Values)
		odds[i] = success(record.outcome(), all.outcome()) / battles
	}
	return drawByOdds(r, odds, func(odds float64) float64 { return odds })
}

func (r siteRecord) outcome() operatorRecord {
	return operatorRecord{Battles: float64(r.Battles), Improvements: float64(r.Improvements)}
}
