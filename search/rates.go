package search

import (
	"math/rand/v2"

	"github.com/evolve/evolve/genome"
)

// An operatorRecord is an operator's recent past, in which older generations
// count for less.
type operatorRecord struct {
	Battles      float64
	Improvements float64
}

// operatorRecords are by the operators' names.
type operatorRecords map[string]operatorRecord

// outcomes begins a generation's account of the operators, with each one's chance of
// making a child. To adapt, its weight is scaled by how its improvements per battle
// compare with those of all.
func (records operatorRecords) outcomes(operators []genome.Operator, adapt bool) []OperatorOutcome {
	const (
		trust = 3.0 // improvements that an operator is taken to have made at the mean rate
		reach = 4.0 // the most by which a weight is scaled, so that none dies out
	)
	var all operatorRecord
	for _, operator := range operators {
		all.Battles += records[operator.Name].Battles
		all.Improvements += records[operator.Name].Improvements
	}
	outcomes, total := make([]OperatorOutcome, len(operators)), 0.0
	for i, operator := range operators {
		rate := operator.Weight
		if record := records[operator.Name]; adapt && all.Battles > 0 {
			expected := record.Battles * all.Improvements / all.Battles
			rate = float64(rate * min(max((record.Improvements+trust)/(expected+trust), 1/reach), reach))
		}
		outcomes[i] = OperatorOutcome{Name: operator.Name, Rate: rate}
		total += rate
	}
	for i := range outcomes {
		outcomes[i].Rate /= total
	}
	return outcomes
}

// learn adds a generation's outcomes to the records.
func (records operatorRecords) learn(outcomes []OperatorOutcome) {
	const memory = 0.97
	for _, outcome := range outcomes {
		record := records[outcome.Name]
		record.Battles = float64(memory*record.Battles) + float64(outcome.Battles+outcome.Candidates)
		record.Improvements = float64(memory*record.Improvements) + float64(outcome.Improvements)
		records[outcome.Name] = record
	}
}

// draw picks an operator by its rate.
func draw(r *rand.Rand, rates []float64) int {
	x := r.Float64()
	for i, rate := range rates {
		x -= rate
		if x < 0 {
			return i
		}
	}
	return len(rates) - 1
}

// count adds a child to its operator's account.
func (o *OperatorOutcome) count(battles int, survived, improved bool) {
	o.Candidates++
	o.Battles += battles
	if survived {
		o.Survivors++
	}
	if survived && improved {
		o.Improvements++
	}
}

func (o *OperatorOutcome) add(more operatorCount) {
	o.Candidates += more.Candidates
	o.Battles += more.Battles
	o.Survivors += more.Survivors
	o.Improvements += more.Improvements
}
