package fitness

import (
	"context"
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
	// intervals are how far apart each stratum's turns come. A large or cheap one
	// has more of them.
	intervals [3]float64
	// weights turn a battle's value into fitness, for each opponent of the sample.
	weights []float64
	// prior is a sum of squares that every stratum begins with, so that a few equal
	// results do not look certain.
	prior float64
}

// NewBaseline arranges a warrior's evidence.
func (l *List) NewBaseline(e *Evidence, warrior sim.Warrior) *Baseline {
	y := l.layout(e.Sample)
	b := &Baseline{list: l, layout: y, evidence: e, weights: make([]float64, len(y.met))}
	for entry := range e.Outcomes {
		outcome := e.result(entry).Outcome
		b.strata[outcome] = append(b.strata[outcome], int32(entry))
	}
	// Setting a battle up costs something too, however short it is.
	overhead := 1 + float64(e.Work[0]+e.Work[1]+e.Work[2])/float64(4*len(e.Outcomes))
	for outcome, entries := range b.strata {
		size := float64(max(len(entries), 1))
		b.intervals[outcome] = math.Sqrt(float64(e.Work[outcome])/size+overhead) / size
	}

	hill, sum := y.hill, 0.0
	for i, matchup := range l.tally(y, e, warrior) {
		b.weights[i] = hill.objectiveWeight(i) * hill.Objective.Slope(matchup) / float64(hill.weight*float64(matchup.Battles()))
		sum += b.weights[i]
	}
	win, loss := b.value(sim.Result{Outcome: sim.Win}), b.value(sim.Result{Outcome: sim.Loss})
	swing := sum / float64(len(b.weights)) * (win - loss)
	b.prior = swing * swing / 3
	return b
}

func (b *Baseline) value(result sim.Result) float64 {
	var matchup Matchup
	matchup.Add([]sim.Result{result})
	return b.list.hill.Objective.Value(matchup)
}

// Terms say when a race gives up.
type Terms struct {
	// Bar is the fitness to beat.
	Bar float64
	// Opening is the number of battles before the first check.
	Opening int
	// Caution is how many standard errors a candidate may lie below the bar after eight
	// openings. Before that it is more, and later less, with the square root of the battles.
	Caution float64
	// Lead is by how many standard errors of the sample a candidate must beat the bar. It ends the
	// races of near equals, which are the longest and gain least.
	Lead float64
	// TwinAt is the number of battles that make a twin, if all end as the baseline's did.
	TwinAt int
	// Turn is where in the sample the race begins, from 0 to 1. Otherwise the same few
	// opponents would decide every race.
	Turn float64
}

// A Race is the sequential test of one candidate against a baseline.
//
// After each battle it estimates the candidate's gain over the baseline, stratum by
// stratum, and gives up when even a lucky estimate is under the bar. The strata take
// the baseline's own luck out of the estimate, and let the race play fewer of the battles
// that cost most. The order of the battles does not depend on their results, so they
// may be played ahead, in parallel.
type Race struct {
	Terms
	baseline *Baseline
	warrior  sim.Warrior
	size     int

	entries []int32
	results []sim.Result
	dealt   [3]int
	strata  [3]struct{ count, sum, squares float64 } // of the gains so far
	differs bool
	fate    Fate
	over    bool
}

// Begin starts a race, and forgets any earlier one.
func (r *Race) Begin(baseline *Baseline, warrior sim.Warrior, terms Terms) {
	*r = Race{
		Terms: terms, baseline: baseline, warrior: warrior, entries: r.entries[:0], results: r.results[:0],
		size: max(len(baseline.evidence.Outcomes), baseline.list.size(baseline.layout, warrior)),
	}
}

// Next gives up to so many entries, to be played and added in that order.
func (r *Race) Next(count int) []int32 {
	for len(r.entries) < min(len(r.results)+count, r.size) {
		r.entries = append(r.entries, r.deal())
	}
	return r.entries[len(r.results):]
}

func (r *Race) deal() int32 {
	// A series is played whole, so its rounds are dealt together.
	if block := r.baseline.list.block; block > 1 && r.baseline.layout.entries != nil {
		return int32((int(r.Turn*float64(r.size/block))*block + len(r.entries)) % r.size)
	}
	b, due, soonest := r.baseline, -1, math.Inf(1)
	for i, entries := range b.strata {
		if when := float64(r.dealt[i]) * b.intervals[i]; r.dealt[i] < len(entries) && when < soonest {
			due, soonest = i, when
		}
	}
	if due < 0 {
		return int32(len(r.entries)) // a start that the baseline does not have
	}
	entries := b.strata[due]
	r.dealt[due]++
	return entries[(int(r.Turn*float64(len(entries)))+r.dealt[due]-1)%len(entries)]
}

// Run plays one battle after another, until the race is over or they have cost more than
// the budget. Each costs its work and the overhead.
func (r *Race) Run(ctx context.Context, player *Player, budget, overhead int64) error {
	for !r.over && budget >= 0 {
		result, err := player.play(ctx, r.baseline.layout, r.warrior, int(r.Next(1)[0]))
		if err != nil {
			return err
		}
		r.Add(result)
		budget -= Work(result) + overhead
	}
	return nil
}

// Work is what battles cost. In a game that reports nothing, each costs 1.
func Work(results ...sim.Result) (work int64) {
	for _, result := range results {
		work += max(int64(result.Work), 1)
	}
	return work
}

// Fate says how the race ended, if it has.
func (r *Race) Fate() (fate Fate, over bool) { return r.fate, r.over }

// Add takes the result of the next entry, unless the race is over.
func (r *Race) Add(result sim.Result) {
	if r.over {
		return
	}
	b, entry := r.baseline, int(r.entries[len(r.results)])
	r.results = append(r.results, result)
	if entry < len(b.evidence.Outcomes) {
		known := b.evidence.result(entry)
		stratum := &r.strata[known.Outcome]
		stratum.count++
		if result.Outcome != known.Outcome || result.Margin != known.Margin {
			gain := float64(b.weights[b.layout.battle(entry).meeting] * (b.value(result) - b.value(known)))
			stratum.sum += gain
			stratum.squares += float64(gain * gain)
			r.differs = true
		}
	}
	switch played := len(r.results); {
	case played == r.size:
		r.fate, r.over = Finished, true
	case played >= r.TwinAt && !r.differs:
		r.fate, r.over = Twin, true
	case played >= r.Opening && played%b.list.block == 0 && r.Hope() < r.Bar:
		r.fate, r.over = Outrun, true
	}
}

// Hope is the estimate of the candidate's fitness, plus its Caution and less its Lead.
func (r *Race) Hope() float64 {
	estimate, variance, chance := r.baseline.evidence.Rating.Fitness, 0.0, 0.0
	for i, stratum := range r.strata {
		size := float64(len(r.baseline.strata[i]))
		if size == 0 {
			continue
		} else if stratum.count == 0 {
			return math.Inf(1)
		}
		mean := stratum.sum / stratum.count
		spread := (max(stratum.squares-float64(mean*stratum.sum), 0) + r.baseline.prior) / stratum.count
		estimate += float64(size * mean)
		chance += float64(size * spread)
		variance += float64(size*(size-stratum.count)) * spread / stratum.count
	}
	// The lag that is allowed stays about the same number of points in all, so a close race ends too.
	const fullAfter = 8
	caution := r.Caution * math.Sqrt(fullAfter*float64(r.Opening)/float64(max(len(r.results), 1)))
	if !r.baseline.evidence.Sample.Whole() { // which has no luck
		estimate -= float64(r.Lead * math.Sqrt(chance))
	}
	return estimate + float64(caution*math.Sqrt(variance))
}

// Results gives the results so far. They last until the next Begin.
func (r *Race) Results() []sim.Result { return r.results }

// Evidence gives the evidence of a race that has finished.
func (r *Race) Evidence() *Evidence {
	return r.baseline.list.Collect(r.baseline.evidence.Sample, r.warrior, r.entries, r.results)
}
