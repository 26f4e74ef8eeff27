package fitness

import "math"

// A crosstable holds a value for each warrior against each other one, such as its score.
// Where a pair has not played, the value is an estimate.
type crosstable struct {
	weights []float64 // of each warrior as an opponent
	cells   []cell    // row by row
	// spread is the variance of a value about its estimate.
	spread float64
}

type cell struct {
	value    float64
	variance float32 // that sampling left in the value
	played   bool
}

// A measure gives the value of a matchup, and the variance that sampling left in it.
type measure func(Matchup) (value, variance float64)

func byScore(m Matchup) (value, variance float64) { return m.Score(), m.variance() }

// byPoints doubts a point or two wherever more battles could change the winner.
func byPoints(m Matchup) (value, variance float64) {
	lead := m.Wins - m.Losses
	if m.Battles() != m.Starts && lead*lead <= 4*m.Battles() {
		variance = 1
	}
	return float64(m.Points()), variance
}

func newCrosstable(weights []float64, pairings []Pairing, of measure) *crosstable {
	t := &crosstable{weights: weights, cells: make([]cell, len(weights)*len(weights))}
	played := make([]int, 0, len(t.cells))
	eachSide(pairings, func(a, b int, m Matchup) {
		value, variance := of(m)
		t.row(a)[b] = cell{value, float32(variance), true}
		played = append(played, a*len(weights)+b)
	})
	if len(played) > 0 && len(played) < len(t.cells)-len(weights) {
		t.estimate(played)
	}
	return t
}

// eachSide visits every matchup that has been played, once for each warrior that it counts for.
func eachSide(pairings []Pairing, visit func(warrior, opponent int, m Matchup)) {
	for i := range pairings {
		if p := &pairings[i]; p.Battles() > 0 {
			visit(p.A, p.B, p.Matchup)
			if !p.OneWay {
				visit(p.B, p.A, p.Reversed())
			}
		}
	}
}

func (t *crosstable) row(warrior int) []cell {
	return t.cells[warrior*len(t.weights):][:len(t.weights)]
}

// averageResults is how many average results each warrior is credited with in an estimate,
// so that a few lucky ones do not make it a leader.
const averageResults = 8

// estimate gives each pair that has not played the table's mean, plus the warrior's strength,
// plus the opponent's weakness. A plain mean of the pairs played would wrong a warrior that
// has met mostly leaders.
func (t *crosstable) estimate(played []int) {
	const passes = 3
	n, mean, sampling := len(t.weights), 0.0, 0.0
	for _, at := range played {
		mean += t.cells[at].value / float64(len(played))
		sampling += float64(t.cells[at].variance) / float64(len(played))
	}
	strength, weakness := make([]float64, n), make([]float64, n)
	fit := func(effect, other []float64, byColumn bool) {
		counts := make([]float64, n)
		clear(effect)
		for _, at := range played {
			own, others := at/n, at%n
			if byColumn {
				own, others = others, own
			}
			effect[own] += t.cells[at].value - mean - other[others]
			counts[own]++
		}
		for i := range effect {
			effect[i] /= counts[i] + averageResults
		}
	}
	for range passes {
		fit(strength, weakness, false)
		fit(weakness, strength, true)
	}
	for a := range n {
		for b, c := range t.row(a) {
			if guess := mean + strength[a] + weakness[b]; c.played {
				t.spread += (c.value - guess) * (c.value - guess) / float64(len(played))
			} else {
				t.row(a)[b].value = guess
			}
		}
	}
	t.spread = max(t.spread, sampling)
}

// sum adds up a warrior's values and their weights, against those opponents but itself.
func (t *crosstable) sum(warrior int, opponents []int) (sum, weight float64) {
	row := t.row(warrior)
	for _, b := range opponents {
		if b != warrior {
			sum += float64(t.weights[b] * row[b].value)
			weight += t.weights[b]
		}
	}
	return sum, weight
}

func (t *crosstable) mean(warrior int, opponents []int) float64 {
	if sum, weight := t.sum(warrior, opponents); weight > 0 {
		return sum / weight
	}
	return 0
}

// reach is the half-width of a 95% interval around a warrior's mean with those weights.
func (t *crosstable) reach(warrior int, weights []float64) float64 {
	var total, variance, unplayed, played float64
	for b, c := range t.row(warrior) {
		if b == warrior {
			continue
		}
		doubt := float64(c.variance)
		if c.played {
			played++
		} else {
			doubt, unplayed = t.spread, unplayed+weights[b]
		}
		total += weights[b]
		variance += float64(weights[b] * weights[b] * doubt)
	}
	if total == 0 {
		return 0
	}
	// All of a warrior's estimates share the error in its strength.
	shared := float64(unplayed * math.Sqrt(t.spread/(played+averageResults)))
	return deviations95 * (math.Sqrt(variance) + shared) / total
}
