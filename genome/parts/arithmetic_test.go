package parts

import (
	"math/rand/v2"
	"testing"
)

func walkInto(step, low, high, coreSize int) int {
	for count := 1; count <= coreSize; count++ {
		if modulo(count*step-low, coreSize) <= high-low {
			return count
		}
	}
	return 0
}

func TestStepsAreThoseOfAWalkRoundTheCore(t *testing.T) {
	t.Parallel()
	check := func(step, low, high, coreSize int) {
		if got, want := stepsInto(step, low, high, coreSize), walkInto(step, low, high, coreSize); got != want {
			t.Fatalf("steps(%d, %d, %d) in a core of %d is %d, want %d", step, low, high, coreSize, got, want)
		}
	}
	for coreSize := 2; coreSize <= 16; coreSize++ {
		for step := range coreSize {
			for low := -coreSize; low <= coreSize; low++ {
				for width := -1; width <= coreSize; width++ {
					check(step, low, low+width, coreSize)
				}
			}
		}
	}
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		coreSize := []int{800, 8000, 8192, 55440, 65521}[r.IntN(5)]
		low := r.IntN(4*coreSize) - 2*coreSize
		check(r.IntN(4*coreSize)-2*coreSize, low, low+r.IntN(12), coreSize)
	}
}
