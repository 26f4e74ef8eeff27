package fitness

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// OpponentsInterval is the half-width of a 95% confidence interval around a rating's score, taking
// the hill's opponents as a random draw from a larger field. The spread of their scores has the
// luck of the starts in it already. One opponent gives none.
func (h *Hill) OpponentsInterval(rating *Rating) (reach float64, known bool) {
	var count, weights, squaredWeights, squares float64
	for i, matchup := range rating.Matchups {
		if opponent := h.Opponents[i]; !opponent.Sparring {
			deviation := opponent.Weight * (matchup.Score() - rating.Score)
			count, weights, squares = count+1, weights+opponent.Weight, squares+float64(deviation*deviation)
			squaredWeights += float64(opponent.Weight * opponent.Weight)
		}
	}
	if count < 2 {
		return 0, false
	}
	// Unequal weights make a hill worth fewer opponents.
	effective := max(weights*weights/squaredWeights, 2)
	standardError := math.Sqrt(squares*effective/(effective-1)) / weights
	return standardError * distuv.StudentsT{Sigma: 1, Nu: effective - 1}.Quantile(0.975), true
}

// ClearlyBehind says that one rating trails another of the same sample, by the objective, by over
// three standard errors. It takes their luck as independent, which errs towards no.
func (h *Hill) ClearlyBehind(rating, leader *Rating) bool {
	const standardErrors = 3
	own, _ := h.outsider(rating)
	ahead, _ := h.outsider(leader)
	reach := math.Sqrt(float64(own.RankReach*own.RankReach) + float64(ahead.RankReach*ahead.RankReach))
	return ahead.Rank-own.Rank > reach*standardErrors/deviations95
}
