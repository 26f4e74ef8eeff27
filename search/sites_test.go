package search

import (
	"math/rand/v2"
	"testing"

	"github.com/evolve/evolve/genome"
)

func TestSitesShareTheBattles(t *testing.T) {
	const short, long, fruitful, few = 0, 1, 2, 3
	sites := []genome.Site{{Key: short, Values: 8000}, {Key: long, Values: 8000}, {Key: fruitful, Values: 8000}, {Key: few, Values: 2}}
	costs := []int{short: 20, long: 400, fruitful: 20, few: 20}
	r, records, battles := rand.New(rand.NewPCG(1, 1)), siteRecords{}, make([]int, len(sites))
	for child := range 20_000 {
		site := records.draw(r, 0, sites)
		records.count(nameSite(0, sites[site]), costs[site], r.IntN(2000) < costs[site] && (site == fruitful || child%4 == 0))
		battles[site] += costs[site]
	}
	if battles[long] > 2*battles[short] || battles[fruitful] < 2*battles[short] || battles[few] > battles[short]/10 {
		t.Errorf("the sites got %v battles", battles)
	}
}

func TestSitesThatAreNoLongerTriedAreForgotten(t *testing.T) {
	records := siteRecords{}
	records.count(nameSite(0, genome.Site{}), 10, false)
	records.count(0, 10, false)
	if len(records) != 1 {
		t.Fatalf("it holds %v", records)
	}
	for range 100 {
		records.fade()
	}
	if len(records) != 0 {
		t.Errorf("it still holds %v", records)
	}
}
