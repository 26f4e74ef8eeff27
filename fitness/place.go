package fitness

import (
	"cmp"
	"math"
)

// A Placing is where an outsider comes on a ranked hill.
type Placing struct {
	// Place is one more than the number of the hill's warriors that score higher, and Of counts
	// them and the outsider. Both are 0 where the hill was not ranked.
	Place int `json:"place,omitempty"`
	Of    int `json:"of,omitempty"`
	// PlaceRange is the best and the worst place that samples leave open. It is nil where
	// every start was played.
	PlaceRange *[2]int `json:"place_range,omitempty"`
	// ObjectiveScore is the score by a ranked objective, and otherwise the mean.
	ObjectiveScore float64 `json:"objective_score"`
}

// Place sets a rating among the standings of the hill's own warriors. Seats that the rating has
// not met, or that have no rank weight, are left out of its score. Sparring partners are ignored.
func (h *Hill) Place(rating *Rating) Placing {
	own, met := h.outsider(rating)
	placing := Placing{ObjectiveScore: own.ObjectiveScore}
	if h.Opponents[0].Standing == nil || !met {
		return placing
	}
	placing.Place, placing.Of = 1, 1
	open, sampled := [2]int{1, 1}, false
	for seat, opponent := range h.Opponents {
		if opponent.Sparring || opponent.RankWeight == 0 {
			continue
		}
		rival := h.rival(seat, rating.Matchups[seat])
		doubt := math.Sqrt(float64(own.RankReach*own.RankReach) + float64(rival.RankReach*rival.RankReach))
		ahead := rival.Rank > own.Rank
		if h.Objective == Points {
			ahead = cmp.Or(cmp.Compare(rival.Rank, own.Rank), cmp.Compare(rival.lead, own.lead)) > 0
		}
		tooClose := doubt > 0 && math.Abs(rival.Rank-own.Rank) <= doubt
		placing.Of++
		if ahead {
			placing.Place++
		}
		if ahead && !tooClose {
			open[0]++
		}
		if ahead || tooClose {
			open[1]++
		}
		sampled = sampled || doubt > 0
	}
	if sampled {
		placing.PlaceRange = &open
	}
	return placing
}

// outsider gives a rating the standing that a warrior of the hill has.
func (h *Hill) outsider(rating *Rating) (own Standing, met bool) {
	of := measure(byScore)
	if h.Objective == Points {
		of = byPoints
	}
	var total, variance float64
	for seat, m := range rating.Matchups[:min(len(rating.Matchups), len(h.Opponents))] {
		if h.Opponents[seat].Sparring || m.Battles() == 0 {
			continue
		}
		weight := h.objectiveWeight(seat)
		value, doubt := of(m)
		total += weight
		own.Rank += float64(weight * value)
		own.ObjectiveScore += float64(weight * m.Score())
		own.lead += float64(weight * h.Objective.Value(m))
		variance += float64(weight * weight * doubt)
	}
	if total == 0 {
		return own, false
	}
	own.ObjectiveScore, own.RankReach = own.ObjectiveScore/total, deviations95*math.Sqrt(variance)
	if h.Objective != Points {
		own.Rank, own.RankReach = own.Rank/total, own.RankReach/total
	}
	return own, true
}

// rival is the standing that an outsider must beat at a seat, given their matchup.
func (h *Hill) rival(seat int, m Matchup) Standing {
	rival, reversed := *h.Opponents[seat].Standing, m.Reversed()
	switch {
	case h.Objective == Points: // a sum, so both must have played as many
		rival.Rank += float64(reversed.Points())
		rival.lead += h.Objective.Value(reversed)
	case len(h.Opponents) == 1: // it has no other score
		rival.Rank = reversed.Score()
	}
	return rival
}
