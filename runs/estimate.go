package runs

import (
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// An Estimate is a mean over runs that differ by chance.
type Estimate struct {
	Mean float64 `json:"mean"`
	// Interval is the half-width of its 95% confidence interval. One run gives none.
	Interval *float64 `json:"interval"`
}

// A Lead is how far one group's mean lies above another's.
type Lead struct {
	Estimate
	// P is the two-sided p-value of the Mann–Whitney rank test. Like the interval, it takes two runs in each.
	P *float64 `json:"p"`
}

func leadOf(values, baseline []float64) *Lead {
	lead := &Lead{Estimate: differenceOf(values, baseline)}
	if lead.Interval != nil {
		lead.P = new(rankTest(values, baseline))
	}
	return lead
}

// meanOf estimates the mean behind at least one value, by Student's t.
func meanOf(values []float64) Estimate {
	estimate := Estimate{Mean: stat.Mean(values, nil)}
	if len(values) > 1 {
		estimate.Interval = new(halfWidth(varianceOfMean(values), float64(len(values)-1)))
	}
	return estimate
}

// differenceOf estimates how far the mean behind values lies above that behind the
// baseline. It uses Welch's t, so the two need not vary alike.
func differenceOf(values, baseline []float64) Estimate {
	estimate := Estimate{Mean: stat.Mean(values, nil) - stat.Mean(baseline, nil)}
	if len(values) > 1 && len(baseline) > 1 {
		a, b := varianceOfMean(values), varianceOfMean(baseline)
		freedom := (a + b) * (a + b) / (a*a/float64(len(values)-1) + b*b/float64(len(baseline)-1))
		estimate.Interval = new(halfWidth(a+b, freedom))
	}
	return estimate
}

func varianceOfMean(values []float64) float64 {
	return stat.Variance(values, nil) / float64(len(values))
}

func halfWidth(variance, freedom float64) float64 {
	if variance <= 0 {
		return 0
	}
	return distuv.StudentsT{Sigma: math.Sqrt(variance), Nu: freedom}.Quantile(0.975)
}
