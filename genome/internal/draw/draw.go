// Package draw holds the random choices that the instruction codecs share:
// draws by weight, and strides that cover a core well.
package draw

import "math/rand/v2"

// Weights are the odds of each index. They need not add up to 1.
type Weights []float64

// Total is the sum of the weights.
func (w Weights) Total() float64 {
	total := 0.0
	for _, weight := range w {
		total += weight
	}
	return total
}

// Pick draws an index, never one of weight 0. Some weight must be positive.
func (w Weights) Pick(r *rand.Rand) int {
	// The conversion keeps a processor from fusing this product with the
	// subtraction below, so that every machine makes the same draw.
	left := float64(r.Float64() * w.Total())
	picked := 0
	for i, weight := range w {
		if weight > 0 {
			picked = i
			left -= weight
			if left < 0 {
				break
			}
		}
	}
	return picked
}

// Chance is true with the given probability.
func Chance(r *rand.Rand, probability float64) bool { return r.Float64() < probability }

// OneOf draws evenly from the choices. List one twice to double its odds.
func OneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// Between draws evenly from low to high, both included.
func Between(r *rand.Rand, low, high int) int { return low + r.IntN(high-low+1) }

// Count draws from 1 to most, each number about half as often as the one before.
func Count(r *rand.Rand, most int) int {
	count := 1
	for count < most && r.IntN(2) == 0 {
		count++
	}
	return count
}

// Signed gives n or -n.
func Signed(r *rand.Rand, n int) int { return OneOf(r, n, -n) }
