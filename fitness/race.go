package fitness

import (
	"context"
	"math"

	"github.com/evolve/evolve/sim"
)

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

// ToTheEnd are the terms of a race that never gives up.
var ToTheEnd = Terms{Opening: math.MaxInt32, TwinAt: math.MaxInt32}

// A Race is the sequential test of one candidate against a baseline.
//
// After each battle it estimates the candidate's gain over the baseline, stratum by
// stratum, and gives up when even a lucky estimate is under the bar. The strata take
// the baseline's own luck out of the estimate, and let the race play fewer of the battles
// that cost most. The order of the battles does not depend on their results, so many cores
// can play a [Leg] each.
type Race struct {
	Terms
	Progress
	baseline *Baseline
	warrior  sim.Warrior
	size     int
	// block is the battles that are played together, since they may be a series. Where that is all
	// of an opponent's starts, byOpponent is set.
	block      int
	byOpponent bool
	// In a leg, from is the number of its first battle, and earlier what the race knew when it was cut.
	from    int
	earlier Gains

	fate Fate
	over bool
}

// Begin starts a race, and forgets any earlier one.
func (r *Race) Begin(baseline *Baseline, warrior sim.Warrior, terms Terms) {
	l, y := baseline.list, baseline.layout
	*r = Race{
		Terms: terms, Progress: Progress{Outcomes: r.Outcomes[:0]}, baseline: baseline, warrior: warrior,
		size: max(len(baseline.evidence.Outcomes), l.size(y, warrior)), block: l.block,
	}
	if y.entries == nil && (l.block > 1 || l.game.Series(warrior, y.hill.Opponents[0].Warrior) != nil) {
		r.block, r.byOpponent = r.size/len(y.met), true
	}
}

// Played counts the battles so far.
func (r *Race) Played() int { return len(r.Outcomes) }

// Left counts the battles that are still to play, unless the race gives up.
func (r *Race) Left() int { return r.size - r.from - r.Played() }

// entry gives the entry of the sample that is the race's battle of that number.
func (r *Race) entry(number int) int {
	b := r.baseline
	if r.block > 1 {
		number = (int(r.Turn*float64(r.size/r.block))*r.block + number) % r.size
		if r.byOpponent {
			return number%r.block*len(b.layout.met) + number/r.block
		}
		return number
	}
	if number >= len(b.order) {
		return number // a start that the baseline does not have
	}
	entries := b.strata[b.order[number]>>stratumShift]
	at := int(r.Turn*float64(len(entries))) + int(b.order[number]&(1<<stratumShift-1))
	if at >= len(entries) {
		at -= len(entries)
	}
	return int(entries[at])
}

// Run plays one battle after another, until the race is over or they have cost more than
// the budget. Each costs its work and the overhead.
func (r *Race) Run(ctx context.Context, player *Player, budget, overhead int64) error {
	for !r.over && (budget >= 0 || r.Played()%r.block != 0) {
		before := r.Cost
		if err := r.playNext(ctx, player); err != nil {
			return err
		}
		budget -= r.Cost - before + overhead
	}
	return nil
}

func (r *Race) playNext(ctx context.Context, player *Player) error {
	entry := r.entry(r.from + r.Played())
	result, err := player.play(ctx, r.baseline.layout, r.warrior, entry)
	if err == nil {
		r.add(entry, result)
	}
	return err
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

func (r *Race) add(entry int, result sim.Result) {
	r.record(result)
	b := r.baseline
	if entry < len(b.evidence.Outcomes) {
		known := b.evidence.result(entry)
		stratum := &r.Gains.Strata[known.Outcome]
		stratum.Count++
		if result.Outcome != known.Outcome || result.Margin != known.Margin {
			gain := float64(b.weights[b.layout.battle(entry).meeting] * (b.value(result) - b.value(known)))
			stratum.Sum += gain
			stratum.Squares += float64(gain * gain)
			r.Gains.Differs = true
		}
	}
	r.Gains.Battles++
	r.Review()
}

// Review ends the race if its terms say so. It is due again whenever they have changed.
func (r *Race) Review() {
	played := r.earlier.Battles + r.Gains.Battles
	trials := played
	if r.byOpponent {
		trials /= r.block
	}
	switch {
	case r.over:
	case r.Left() == 0:
		r.fate, r.over = Finished, true
	case r.block > 1 && played%r.block != 0:
	case trials >= r.TwinAt && !r.Gains.Differs && !r.earlier.Differs:
		r.fate, r.over = Twin, true
	case trials >= r.Opening && r.Hope() < r.Bar:
		r.fate, r.over = Outrun, true
	}
}

// Hope is the estimate of the candidate's fitness, plus its Caution and less its Lead.
func (r *Race) Hope() float64 {
	gains := &r.Gains
	if r.earlier.Battles > 0 {
		both := r.Gains
		both.add(&r.earlier)
		gains = &both
	}
	estimate, variance, chance := r.baseline.evidence.Rating.Fitness, 0.0, 0.0
	for i := range gains.Strata {
		stratum, size := &gains.Strata[i], float64(len(r.baseline.strata[i]))
		if size == 0 {
			continue
		} else if stratum.Count == 0 {
			return math.Inf(1)
		}
		each := 1 / float64(stratum.Count)
		mean := float64(stratum.Sum * each)
		spread := float64((max(stratum.Squares-float64(mean*stratum.Sum), 0) + r.baseline.prior) * each)
		estimate += float64(size * mean)
		chance += float64(size * spread)
		variance += float64(size * (size - float64(stratum.Count)) * spread * each)
	}
	if r.Lead > 0 && !r.baseline.evidence.Sample.Whole() { // which has no luck
		estimate -= float64(r.Lead * math.Sqrt(chance))
	}
	// The lag that is allowed stays about the same number of points in all, so a close race ends too.
	const fullAfter = 8
	return estimate + float64(r.Caution*math.Sqrt(variance*fullAfter*float64(r.Opening)/float64(max(gains.Battles, 1))))
}

// Evidence gives the evidence of a race that has finished.
func (r *Race) Evidence() *Evidence {
	e := &Evidence{Sample: r.baseline.evidence.Sample, Outcomes: make([]byte, r.size), Work: r.Work}
	if r.Margins != nil {
		e.Margins = make([]int16, r.size)
	}
	for number, outcome := range r.Outcomes {
		entry := r.entry(number)
		if e.Outcomes[entry] = outcome; r.Margins != nil {
			e.Margins[entry] = r.Margins[number]
		}
	}
	r.baseline.list.rate(r.baseline.layout, e, r.warrior)
	return e
}
