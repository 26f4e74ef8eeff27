package web

import (
	"cmp"
	"math"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/runs"
)

// A rated warrior has the range that its true score lies in, with 95% confidence.
// Warriors are ranked by the low end, so that a lucky sample is not taken for strength.
type rated struct {
	runs.Warrior
	Low, High  float64
	IsChampion bool
	// Unconfirmed says that a sample puts it above the champion. It was kept for doing
	// well on that very sample, so even its range is too high, and is not shown.
	Unconfirmed bool
}

// rate uses Wilson's interval, as if each battle were a win or a loss. Ties only
// make the true one narrower.
func rate(warrior, champion runs.Warrior, top float64) rated {
	const z = 1.96
	r := rated{Warrior: warrior, Low: warrior.Score, High: warrior.Score, IsChampion: warrior.ID == champion.ID}
	if !warrior.Exact {
		battles, share := float64(max(warrior.Battles, 1)), min(max(warrior.Score/top, 0), 1)
		middle := (share*battles + z*z/2) / (battles + z*z)
		half := z * math.Sqrt(share*(1-share)*battles+z*z/4) / (battles + z*z)
		r.Low, r.High = top*max(middle-half, 0), top*min(middle+half, 1)
		r.Unconfirmed = !r.IsChampion && warrior.Score > champion.Score
	}
	return r
}

// newHall puts the champion first, and then the best of the others.
func newHall(champion runs.Warrior, famous []runs.Warrior, top float64) []rated {
	const most = 20
	hall := []rated{rate(champion, champion, top)}
	for _, warrior := range famous {
		if warrior.ID != champion.ID && len(hall) < most {
			hall = append(hall, rate(warrior, champion, top))
		}
	}
	slices.SortStableFunc(hall[1:], func(a, b rated) int { return cmp.Compare(b.Low, a.Low) })
	return hall
}

// An archive is the MAP-Elites grid, laid out as a square for each step of length.
type archive struct {
	// Squares go by length, then by reach from the top down, then by processes.
	Squares       [fitness.NicheSide][fitness.NicheSide][fitness.NicheSide]niche
	Filled, Total int
}

type niche struct {
	// Elite is nil in an empty niche.
	Elite *rated
	// Shade ranks its score among the elites', from 0 to 5.
	Shade int
}

func newArchive(elites []runs.Elite, champion runs.Warrior, top float64) archive {
	const shades = 6
	a := archive{Filled: len(elites), Total: fitness.Niches}
	ratings, lowest, highest := make([]rated, len(elites)), math.Inf(1), math.Inf(-1)
	for i, elite := range elites {
		ratings[i] = rate(elite.Warrior, champion, top)
		if ratings[i].Unconfirmed {
			ratings[i].Low = min(ratings[i].Low, rate(champion, champion, top).Low)
		}
		lowest, highest = min(lowest, ratings[i].Low), max(highest, ratings[i].Low)
	}
	for i, elite := range elites {
		shade := shades - 1 - int((highest-ratings[i].Low)/cmp.Or(highest-lowest, 1)*(shades-0.01))
		a.Squares[elite.Length][fitness.NicheSide-1-elite.Reach][elite.Processes] = niche{&ratings[i], shade}
	}
	return a
}
