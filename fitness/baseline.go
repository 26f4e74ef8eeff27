package fitness

import (
	"math"

	"github.com/evolve/evolve/sim"
)

// A Baseline is a warrior's evidence, arranged for racing others against it. Its
// entries fall into three strata: those that it lost, tied and won.
type Baseline struct {
	list     *List
	layout   *layout
	evidence *Evidence
	strata   [3][]int32
	// order has the stratum of each of a race's battles in its top two bits, and how many of that
	// stratum come before in the others.
	order []uint32
	// weights turn a battle's value into fitness, for each opponent of the sample.
	weights []float64
	// prior is a sum of squares that every stratum begins with, so that a few equal
	// results do not look certain.
	prior float64
	// values are those of a loss, a tie and a win that have no margin.
	values [3]float64
}

const stratumShift = 30

// Blank is the baseline of a race that compares nothing, and only plays a sample.
func (l *List) Blank(s Sample) *Baseline {
	return &Baseline{list: l, layout: l.layout(s), evidence: &Evidence{Sample: s}}
}

// NewBaseline arranges a warrior's evidence.
func (l *List) NewBaseline(e *Evidence, warrior sim.Warrior) *Baseline {
	y := l.layout(e.Sample)
	b := &Baseline{list: l, layout: y, evidence: e, weights: make([]float64, len(y.met))}
	b.stratify()
	for outcome := range b.values {
		b.values[outcome] = b.graded(sim.Result{Outcome: sim.Outcome(outcome)})
	}

	hill, sum := y.hill, 0.0
	l.tally(y, e, warrior, func(matchups []Matchup) {
		for i, matchup := range matchups {
			b.weights[i] = hill.objectiveWeight(i) * hill.Objective.Slope(matchup) / float64(hill.weight*float64(matchup.Battles()))
			sum += b.weights[i]
		}
	})
	win, loss := b.values[sim.Win], b.values[sim.Loss]
	swing := sum / float64(len(b.weights)) * (win - loss)
	b.prior = swing * swing / 3
	return b
}

// stratify sorts the entries, and gives a large or cheap stratum more of a race's turns.
func (b *Baseline) stratify() {
	e := b.evidence
	var sizes [3]int
	for _, outcome := range e.Outcomes {
		sizes[outcome&^cutFlag]++
	}
	// Setting a battle up costs something too, however short it is.
	overhead := 1 + float64(e.Work[0]+e.Work[1]+e.Work[2])/float64(4*len(e.Outcomes))
	var intervals, next [3]float64
	for i, size := range sizes {
		b.strata[i] = make([]int32, 0, size)
		if size == 0 {
			next[i] = math.Inf(1)
		} else {
			intervals[i] = math.Sqrt(float64(e.Work[i])/float64(size)+overhead) / float64(size)
		}
	}
	b.order = make([]uint32, len(e.Outcomes))
	var dealt [3]int
	for entry, outcome := range e.Outcomes {
		b.strata[outcome&^cutFlag] = append(b.strata[outcome&^cutFlag], int32(entry))
		due := 0
		for i := 1; i < len(next); i++ {
			if next[i] < next[due] {
				due = i
			}
		}
		b.order[entry] = uint32(due)<<stratumShift | uint32(dealt[due])
		if dealt[due]++; dealt[due] < sizes[due] {
			next[due] += intervals[due]
		} else {
			next[due] = math.Inf(1)
		}
	}
}

func (b *Baseline) value(result sim.Result) float64 {
	if result.Margin == 0 {
		return b.values[result.Outcome]
	}
	return b.graded(result)
}

func (b *Baseline) graded(result sim.Result) float64 {
	var matchup Matchup
	matchup.add(result)
	return b.list.hill.Objective.Value(matchup)
}
