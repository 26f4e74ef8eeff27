package loop

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
)

func TestAnotherStrategyIsChosenBeforeASibling(t *testing.T) {
	t.Parallel()
	var candidates []*candidate
	for id, scores := range [][]float64{
		{250, 250, 50, 50},
		{250, 250, 50, 50}, // the same results
		{245, 250, 50, 45}, // a sibling
		{200, 200, 0, 0},   // only worse
		{40, 40, 220, 220}, // another strategy
		{40, 45, 215, 215}, // and its sibling
	} {
		c := &candidate{halves: [2][]float64{scores, scores}}
		c.ID, c.Sampled = int64(id), stat.Mean(scores, nil)
		candidates = append(candidates, c)
	}
	var got []int64
	for _, c := range choose(candidates, 6) {
		got = append(got, c.ID)
	}
	if want := []int64{0, 4, 2, 5, 3}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestChanceIsNoDifference(t *testing.T) {
	t.Parallel()
	random := rand.New(rand.NewPCG(1, 2))
	sample := func(spread float64) (halves [2][]float64) {
		for opponent := range 20_000 {
			for half := range halves {
				halves[half] = append(halves[half], spread*float64(opponent%2*2-1)+50*random.NormFloat64())
			}
		}
		return halves
	}
	if alike, unlike := difference(sample(0), sample(0)), difference(sample(0), sample(40)); alike > 12 || math.Abs(unlike-40) > 3 {
		t.Errorf("the differences are %.1f and %.1f, want about 0 and 40", alike, unlike)
	}
}
