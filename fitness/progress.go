package fitness

import (
	"slices"

	"github.com/evolve/evolve/sim"
)

// Progress is what some battles of a race have shown.
type Progress struct {
	_ struct{} `cbor:",toarray"`
	// Outcomes, Margins and Work are as in [Evidence], but in the order of the race.
	Outcomes []byte
	Margins  []int16
	Work     [3]int64
	// Cost is the [Work] of all.
	Cost  int64
	Gains Gains
}

// Gains sum up how a candidate's battles differ from its baseline's.
type Gains struct {
	_       struct{} `cbor:",toarray"`
	Battles int
	Differs bool
	Strata  [3]struct {
		_            struct{} `cbor:",toarray"`
		Count        int
		Sum, Squares float64
	}
}

func (g *Gains) add(more *Gains) {
	g.Battles, g.Differs = g.Battles+more.Battles, g.Differs || more.Differs
	for i := range g.Strata {
		g.Strata[i].Count += more.Strata[i].Count
		g.Strata[i].Sum += more.Strata[i].Sum
		g.Strata[i].Squares += more.Strata[i].Squares
	}
}

func (p *Progress) record(result sim.Result) {
	if result.Margin != 0 && p.Margins == nil {
		p.Margins = make([]int16, len(p.Outcomes))
	}
	if p.Margins != nil {
		p.Margins = append(p.Margins, result.Margin)
	}
	outcome := byte(result.Outcome)
	if result.Cut {
		outcome |= cutFlag
	}
	p.Outcomes = append(p.Outcomes, outcome)
	p.Work[result.Outcome] += int64(result.Work)
	p.Cost += Work(result)
}

// extend adds the battles that come next.
func (p *Progress) extend(more *Progress) {
	if len(more.Margins) > 0 || p.Margins != nil {
		p.Margins = append(padded(p.Margins, len(p.Outcomes)), padded(more.Margins, len(more.Outcomes))...)
	}
	p.Outcomes = append(p.Outcomes, more.Outcomes...)
	for i, work := range more.Work {
		p.Work[i] += work
	}
	p.Cost += more.Cost
	p.Gains.add(&more.Gains)
}

func padded(margins []int16, size int) []int16 {
	return append(margins, make([]int16, size-len(margins))...)
}

func (p *Progress) isPossible() bool {
	return p.Gains.Battles == len(p.Outcomes) && (len(p.Margins) == 0 || len(p.Margins) == len(p.Outcomes)) &&
		!slices.ContainsFunc(p.Outcomes, func(outcome byte) bool { return sim.Outcome(outcome&^cutFlag) > sim.Win })
}
