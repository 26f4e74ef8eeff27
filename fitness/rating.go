package fitness

import (
	"cmp"
	"math"
)

// EveryStart is the sample that makes a rating exact.
const EveryStart = math.MaxInt32

// A Rating is a warrior's result against a whole hill. It never changes.
type Rating struct {
	// Matchups follow the order of the hill. Those of sparring count for nothing
	// in Battles, Exact, Score and Points.
	Matchups []Matchup
	// Sample is the number of starts played against each opponent that has so
	// many. It is EveryStart once none is left.
	Sample  int
	Battles int
	// Exact says that every start was played to its end.
	Exact bool

	// Score is the weighted mean of the matchups' scores.
	Score float64
	// ObjectiveScore is the same mean with the objective's weights, which differ if it is ranked.
	ObjectiveScore float64
	// Points is the sum of their points.
	Points int
	// Rank is the objective itself, and Lead the mean value of a battle, which
	// breaks its ties. With sparring, Fitness takes the place of the score.
	Rank, Lead float64
	// Fitness is a smooth stand-in for the objective, for selection to climb.
	Fitness float64
}

// Rating sums up one matchup for each opponent.
func (h *Hill) Rating(matchups []Matchup) *Rating {
	rating := &Rating{Matchups: matchups, Exact: true}
	complete, points, scored, ranked, sparring := true, 0.0, 0.0, 0.0, false
	for i, matchup := range matchups {
		weight := h.objectiveWeight(i)
		rating.Sample = max(rating.Sample, matchup.Battles())
		rating.Lead += float64(weight * h.Objective.Value(matchup))
		rating.Fitness += float64(weight * h.Objective.credit(matchup))
		points += float64(weight * float64(matchup.Points()))
		complete = complete && matchup.Battles() == matchup.Starts
		sparring = sparring || h.Opponents[i].Sparring
		if !h.Opponents[i].Sparring {
			scored, ranked = scored+h.Opponents[i].Weight, ranked+weight
			rating.Score += float64(h.Opponents[i].Weight * matchup.Score())
			rating.ObjectiveScore += float64(weight * matchup.Score())
			rating.Points += matchup.Points()
			rating.Battles += matchup.Battles()
			rating.Exact = rating.Exact && matchup.Exact()
		}
	}
	if scored > 0 {
		rating.Score /= scored
	}
	if ranked > 0 {
		rating.ObjectiveScore /= ranked
	}
	if h.weight > 0 {
		rating.Lead /= h.weight
		rating.Fitness /= h.weight
	}
	switch {
	case h.Objective == Points:
		rating.Rank = points
	case sparring:
		rating.Rank = rating.Fitness
	default:
		rating.Rank = rating.ObjectiveScore
	}
	if complete {
		rating.Sample = EveryStart
	}
	return rating
}

// Played is Battles with those of sparring.
func (c *Rating) Played() (battles int) {
	for _, matchup := range c.Matchups {
		battles += matchup.Battles()
	}
	return battles
}

// TopScore is the score of a warrior that wins all of the rating's battles.
func (c *Rating) TopScore() float64 {
	points := 0
	for _, matchup := range c.Matchups {
		points = max(points, matchup.WinPoints)
	}
	return 100 * float64(Matchup{WinPoints: points}.winPoints())
}

// Compare orders ratings from best to worst by their objective.
func Compare(a, b *Rating) int {
	return cmp.Or(cmp.Compare(b.Rank, a.Rank), cmp.Compare(b.Lead, a.Lead))
}

// deviations95 is how many standard deviations a 95% interval reaches to each side.
const deviations95 = 1.959963984540054

// Interval is the half-width of a 95% confidence interval around a rating's
// score. It treats the sample as random, which an even one beats.
func (h *Hill) Interval(rating *Rating) float64 {
	variance, scored := 0.0, 0.0
	for i, matchup := range rating.Matchups {
		if h.Opponents[i].Sparring {
			continue
		}
		weight := h.Opponents[i].Weight
		scored += weight
		variance += weight * weight * matchup.variance()
	}
	return deviations95 * math.Sqrt(variance) / scored
}

// variance is what sampling leaves in a matchup's score.
func (m Matchup) variance() float64 {
	// Half a battle of each outcome keeps a short unbroken run from looking certain.
	// A melee's ties vary, and are taken to vary as much as they can.
	win, bestTie := float64(100*m.winPoints()), float64(100*(m.winPoints()/2))
	wins, all := float64(m.Wins)+0.5, float64(m.Battles())+1.5
	fromTies := float64(100*(m.earned()-m.Wins*m.winPoints())) + bestTie/2
	mean := (float64(win*wins) + fromTies) / all
	spread := (float64(win*win*wins)+float64(bestTie*fromTies))/all - float64(mean*mean)
	return spread * (1/float64(m.Battles()) - 1/float64(max(m.Starts, m.Battles())))
}
