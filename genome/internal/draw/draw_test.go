package draw

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestPickFollowsTheWeights(t *testing.T) {
	const draws = 20_000
	r, weights := rand.New(rand.NewPCG(1, 0)), Weights{0, 1, 0, 3, 0}
	counts := make([]float64, len(weights))
	for range draws {
		counts[weights.Pick(r)]++
	}
	for i, count := range counts {
		if want := draws * weights[i] / 4; math.Abs(count-want) > want/20 {
			t.Errorf("index %d was drawn %v times, want about %v", i, count, want)
		}
	}
}
