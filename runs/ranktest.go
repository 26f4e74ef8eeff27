package runs

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"
)

// rankTest is the two-sided p-value of the Mann–Whitney test: the share of the ways to deal all the
// values into two such groups that part their ranks at least as far. Up to ten against ten it
// counts them all. Beyond that it takes the normal approximation.
func rankTest(a, b []float64) float64 {
	const mostDeals = 200_000
	ranks, all := midranks(slices.Concat(a, b)), len(a)+len(b)
	distance := func(group []int) float64 {
		sum := -float64(len(group)*(all+1)) / 2
		for _, i := range group {
			sum += ranks[i]
		}
		return math.Abs(sum)
	}
	group := make([]int, len(a))
	for i := range group {
		group[i] = i
	}
	observed := distance(group)
	if observed == 0 {
		return 1
	}
	if combin.LogGeneralizedBinomial(float64(all), float64(len(a))) > math.Log(mostDeals) {
		// The ranks' own variance allows for ties, and the half for their being whole steps.
		deviation := math.Sqrt(stat.Variance(ranks, nil) * float64(len(a)*len(b)) / float64(all))
		return 2 * distuv.UnitNormal.Survival((observed-0.5)/deviation)
	}
	// Either group's ranks lie equally far from their mean, and the smaller is the quicker to deal.
	group = group[:min(len(a), len(b))]
	deals, asFar := 0, 0
	for dealer := combin.NewCombinationGenerator(all, len(group)); dealer.Next(); deals++ {
		if distance(dealer.Combination(group)) >= observed {
			asFar++
		}
	}
	return float64(asFar) / float64(deals)
}

// midranks count from 1. Equal values share the mean of their ranks.
func midranks(values []float64) []float64 {
	sorted, ranks := slices.Sorted(slices.Values(values)), make([]float64, len(values))
	for i, value := range values {
		below, _ := slices.BinarySearch(sorted, value)
		upTo, _ := slices.BinarySearch(sorted, math.Nextafter(value, math.Inf(1)))
		ranks[i] = float64(below+1+upTo) / 2
	}
	return ranks
}
