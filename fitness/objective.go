package fitness

import (
	"math"

	"github.com/evolve/evolve/sim"
)

// An Objective is what ranks warriors.
type Objective string

// The objectives.
const (
	Score  Objective = "score"
	Points Objective = "points" // then the battle margin, wins less losses
	// Recursive and Top are scores in which each opponent has its [Opponent.RankWeight].
	Recursive Objective = "recursive"
	Top       Objective = "top"
)

// Ranked says that the objective weighs opponents by their places on their own hill.
func (o Objective) Ranked() bool { return o == Recursive || o == Top }

const (
	// marginWorth is what the most one-sided margin adds to a battle's value.
	marginWorth = 60.0 / sim.MaxMargin
	// closeMatch is the lead, in percent of the battles, that earns half of the
	// credit for beating an opponent.
	closeMatch = 12.0
	// leadWorth keeps a gradient where a match is far from close.
	leadWorth = 0.25
)

// worth gives the value of a loss, a tie and a win.
func (o Objective) worth() [3]float64 {
	if o == Points {
		return [3]float64{-100, 0, 100}
	}
	return [3]float64{0, 100, 300}
}

// Value is the mean value of a matchup's battles. A win by formula is worth what a duel's is,
// whatever its points, so that a search sees one scale.
func (o Objective) Value(m Matchup) float64 {
	worth := o.worth()
	if m.ByFormula && o != Points {
		return worth[sim.Win] * float64(m.Margin) / sim.MaxMargin / float64(m.Battles())
	}
	sum := worth[sim.Loss]*float64(m.Losses) + worth[sim.Tie]*float64(m.Ties) + worth[sim.Win]*float64(m.Wins)
	return (sum + float64(marginWorth*float64(m.Margin))) / float64(max(m.Battles(), 1))
}

// credit turns a matchup's value into fitness. Points are a step, which gives
// a search nothing to climb, so the step is smoothed: close matches count most.
func (o Objective) credit(m Matchup) float64 {
	value := o.Value(m)
	if o == Points {
		return 100*value/(math.Abs(value)+closeMatch) + float64(leadWorth*value)
	}
	return value
}

// Slope is the fitness that one more unit of value earns in a matchup.
func (o Objective) Slope(m Matchup) float64 {
	if o == Points {
		distance := math.Abs(o.Value(m)) + closeMatch
		return 100*closeMatch/(distance*distance) + leadWorth
	}
	return 1
}
