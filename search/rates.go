package search

import "math/rand/v2"

// An operatorRecord is an operator's recent past, in which older generations
// count for less.
type operatorRecord struct {
	Battles      float64
	Improvements float64
}

// rates gives each operator's chance of making a child. With Adapt, its weight
// is scaled by how its improvements per battle compare with those of all.
func (s *Search) rates() []float64 {
	const (
		trust = 3.0 // improvements that an operator is taken to have made at the mean rate
		reach = 4.0 // the most by which a weight is scaled, so that none dies out
	)
	var all operatorRecord
	for _, record := range s.records {
		all.Battles += record.Battles
		all.Improvements += record.Improvements
	}
	rates, total := make([]float64, len(s.operators)), 0.0
	for i, operator := range s.operators {
		rates[i] = operator.Weight
		if s.plan.Adapt && all.Battles > 0 {
			expected := s.records[i].Battles * all.Improvements / all.Battles
			rates[i] = float64(rates[i] * min(max((s.records[i].Improvements+trust)/(expected+trust), 1/reach), reach))
		}
		total += rates[i]
	}
	for i := range rates {
		rates[i] /= total
	}
	return rates
}

// learn adds a generation's outcome to the records.
func (s *Search) learn(outcomes []OperatorOutcome) {
	const memory = 0.99
	for i, outcome := range outcomes {
		record := &s.records[i]
		record.Battles = float64(memory*record.Battles) + float64(outcome.Battles+outcome.Candidates)
		record.Improvements = float64(memory*record.Improvements) + float64(outcome.Improvements)
	}
}

// draw picks an index with the given chances.
func draw(r *rand.Rand, chances []float64) int {
	x := r.Float64()
	for i, chance := range chances {
		if x -= chance; x < 0 {
			return i
		}
	}
	return len(chances) - 1
}
