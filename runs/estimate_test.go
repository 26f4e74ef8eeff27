package runs

import (
	"math"
	"testing"
)

func TestEstimates(t *testing.T) {
	// The 97.5th percentiles of Student's t are 4.303 at 2 degrees of freedom, and 2.776 at 4.
	for name, c := range map[string]struct {
		got            Estimate
		mean, interval float64
	}{
		"mean":             {meanOf([]float64{1, 2, 3}), 2, 4.303 / math.Sqrt(3)},
		"no spread":        {meanOf([]float64{5, 5}), 5, 0},
		"like spreads":     {differenceOf([]float64{11, 12, 13}, []float64{1, 2, 3}), 10, 2.776 * math.Sqrt(2.0/3)},
		"unlike spreads":   {differenceOf([]float64{1, 2, 3}, []float64{5, 5, 5, 5}), -3, 4.303 / math.Sqrt(3)},
		"no spread at all": {differenceOf([]float64{1, 1}, []float64{3, 3}), -2, 0},
	} {
		if c.got.Mean != c.mean || !(math.Abs(*c.got.Interval-c.interval) < 0.001) {
			t.Errorf("%s: got %v ± %v, want %v ± %v", name, c.got.Mean, *c.got.Interval, c.mean, c.interval)
		}
	}
	if meanOf([]float64{1}).Interval != nil || differenceOf([]float64{1, 2}, []float64{1}).Interval != nil {
		t.Error("one run gives an interval")
	}
}
