package fitness

import (
	"cmp"
	"slices"
)

// A Standing is one warrior's line of a leaderboard.
type Standing struct {
	Warrior int // its index
	Points  int
	// Score is its mean against all the others, and ObjectiveScore its score by a ranked
	// objective. With any other, the two are the same.
	Score, ObjectiveScore float64
	// Rank is the objective itself: ObjectiveScore, or the weighted points.
	Rank float64
	// ScoreReach and RankReach are the half-widths of 95% intervals. They are 0 where every start was played.
	ScoreReach, RankReach float64
	// RankWeight is its share of an outsider's objective score. The shares sum to 1.
	RankWeight float64
	lead       float64 // the weighted sum of its matchups' values, which breaks ties
}

// A System is a way to rank warriors by their results against each other.
type System struct {
	Objective Objective
	// Top is how many stay, where the objective is [Top].
	Top int
}

// Standings ranks so many warriors by their pairings, best first, each with the same weight.
// With the objective [Top] it leaves [DefaultTop].
func Standings(warriors int, pairings []Pairing, objective Objective) []Standing {
	return System{objective, DefaultTop}.Standings(slices.Repeat([]float64{1}, warriors), pairings)
}

// DefaultTop is the size of KOTH.org's hills.
const DefaultTop = 20

// Standings ranks warriors by their pairings, best first. Every mean is weighted by the
// opponents' weights. A pair that has not played is estimated from the rest.
func (s System) Standings(weights []float64, pairings []Pairing) []Standing {
	standings, everyone := make([]Standing, len(weights)), make([]int, len(weights))
	for i := range everyone {
		everyone[i] = i
	}
	eachSide(pairings, func(a, b int, m Matchup) {
		standings[a].Points += m.Points()
		standings[a].lead += float64(weights[b] * s.Objective.Value(m))
	})
	b := &leaderboard{newCrosstable(weights, pairings, byScore), standings, slices.Clone(everyone)}
	for i := range standings {
		line := &standings[i]
		line.Warrior, line.Score, line.ScoreReach = i, b.mean(i, everyone), b.reach(i, weights)
		line.ObjectiveScore, line.Rank, line.RankReach = line.Score, line.Score, line.ScoreReach
	}
	switch s.Objective {
	case Recursive:
		b.rankRecursively()
	case Top:
		b.keepTop(s.Top)
	case Points:
		b.rankByPoints(newCrosstable(weights, pairings, byPoints))
	default:
		b.share(everyone, 1)
		b.sort(b.order)
	}
	if s.Objective.Ranked() {
		shares := make([]float64, len(standings))
		for i, line := range standings {
			shares[i] = line.RankWeight
		}
		for i := range standings {
			standings[i].ObjectiveScore, standings[i].RankReach = standings[i].Rank, b.reach(i, shares)
		}
	}
	ranked := make([]Standing, len(standings))
	for place, i := range b.order {
		ranked[place] = standings[i]
	}
	return ranked
}

// A leaderboard is standings in the making.
type leaderboard struct {
	*crosstable
	standings []Standing // by index
	order     []int      // best first
}

func (b *leaderboard) sort(warriors []int) {
	slices.SortFunc(warriors, func(i, j int) int {
		first, second := &b.standings[i], &b.standings[j]
		return cmp.Or(cmp.Compare(second.Rank, first.Rank), cmp.Compare(second.lead, first.lead), cmp.Compare(i, j))
	})
}

// share divides a part of the rank weight among some warriors.
func (b *leaderboard) share(warriors []int, part float64) {
	total := 0.0
	for _, i := range warriors {
		total += b.weights[i]
	}
	for _, i := range warriors {
		b.standings[i].RankWeight += part * b.weights[i] / total
	}
}

func (b *leaderboard) rankByPoints(points *crosstable) {
	for i := range b.standings {
		sum, weight := points.sum(i, b.order)
		b.standings[i].Rank, b.standings[i].RankReach = sum, weight*points.reach(i, b.weights)
	}
	b.share(b.order, 1)
	b.sort(b.order)
}

// rankRecursively is Koenigstuhl's way. To the mean it adds the mean against the best half, with
// weight 1/2, then against the best third of the new order, with weight 1/3, and so on.
func (b *leaderboard) rankRecursively() {
	const fewestLeaders = 50
	n, total := len(b.order), 1.0
	b.share(b.order, 1)
	b.sort(b.order)
	for k := 2; n > fewestLeaders*k; k++ {
		leaders := b.order[:(n+k-1)/k]
		for i := range b.standings {
			b.standings[i].Rank += b.mean(i, leaders) / float64(k)
		}
		b.share(leaders, 1/float64(k))
		b.sort(b.order)
		total += 1 / float64(k)
	}
	for i := range b.standings {
		b.standings[i].Rank /= total
		b.standings[i].RankWeight /= total
	}
}

// keepTop pushes off the weakest against those that remain, until so many are left. The others
// follow them, from the last that was pushed off to the first.
func (b *leaderboard) keepTop(top int) {
	sums, weights := make([]float64, len(b.order)), make([]float64, len(b.order))
	for i := range sums {
		sums[i], weights[i] = b.sum(i, b.order)
	}
	left := b.order
	for len(left) > top {
		b.sort(left)
		weakest := left[len(left)-1]
		left = left[:len(left)-1]
		for _, i := range left {
			sums[i] -= float64(b.weights[weakest] * b.row(i)[weakest].value)
			weights[i] -= b.weights[weakest]
			b.standings[i].Rank = sums[i] / weights[i]
		}
	}
	for i := range b.standings {
		b.standings[i].Rank = b.mean(i, left)
	}
	b.share(left, 1)
	b.sort(left)
}
