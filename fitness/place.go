package fitness

import (
	"cmp"
	"math"

	"github.com/evolve/evolve/sim/melee"
)

// A Placing is where a warrior comes on a ranked hill.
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

// IsOpen says that samples leave more than one place possible.
func (p Placing) IsOpen() bool { return p.PlaceRange != nil && p.PlaceRange[0] < p.PlaceRange[1] }

// Place sets a rating among the standings of the hill's own warriors. Seats that the rating has
// not met, or that have no rank weight, are left out of its score. Sparring partners are ignored.
func (h *Hill) Place(rating *Rating) Placing {
	own, met := h.outsider(rating)
	placing := Placing{ObjectiveScore: own.ObjectiveScore}
	first := h.Opponents[0]
	aloneInMelees := len(h.Opponents) == 1 && melee.Member(first.Warrior) != first.Warrior // it has no score to beat
	if first.Standing == nil || !met || aloneInMelees {
		return placing
	}
	placing.Place, placing.Of = 1, 1
	open, sampled := [2]int{1, 1}, false
	for seat, opponent := range h.Opponents {
		if opponent.Sparring || opponent.RankWeight == 0 {
			continue
		}
		rival := h.rival(seat, rating.Matchups[seat])
		ahead := rival.Rank > own.Rank
		if h.Objective == Points {
			ahead = cmp.Or(cmp.Compare(rival.Rank, own.Rank), cmp.Compare(rival.lead, own.lead)) > 0
		}
		tooClose := own.tooCloseTo(rival)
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
		sampled = sampled || own.RankReach+rival.RankReach > 0
	}
	if sampled {
		placing.PlaceRange = &open
	}
	return placing
}

// Placing is that of one of a ranking's own warriors, by its index in Standings.
func (r *Ranking) Placing(index int) Placing {
	own := r.Standings[index]
	placing := Placing{Place: index + 1, Of: len(r.Standings), ObjectiveScore: own.ObjectiveScore}
	open, sampled := [2]int{placing.Place, placing.Place}, false
	for i, rival := range r.Standings {
		if i < index && own.tooCloseTo(rival) {
			open[0]--
		} else if i > index && own.tooCloseTo(rival) {
			open[1]++
		}
		sampled = sampled || rival.RankReach > 0
	}
	if sampled {
		placing.PlaceRange = &open
	}
	return placing
}

// tooCloseTo says that samples leave the order of two warriors open.
func (s Standing) tooCloseTo(rival Standing) bool {
	doubt := math.Sqrt(float64(s.RankReach*s.RankReach) + float64(rival.RankReach*rival.RankReach))
	return doubt > 0 && math.Abs(rival.Rank-s.Rank) <= doubt
}

// outsider gives a rating the standing that a warrior of the hill has.
func (h *Hill) outsider(rating *Rating) (own Standing, met bool) {
	of := measure(byScore)
	if h.Objective == Points {
		of = byPoints
	}
	var total, variance float64
	for seat, m := range rating.Matchups {
		if seat >= len(h.Opponents) || h.Opponents[seat].Sparring || m.Battles() == 0 {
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
