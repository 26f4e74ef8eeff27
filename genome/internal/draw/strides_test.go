package draw

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSpreadStridesLeaveNoWideGap(t *testing.T) {
	const visits = 40
	r := rand.New(rand.NewPCG(1, 0))
	for _, coreSize := range []int{800, 8000, 8192, 55440, 65521} {
		strides := NewStrides(coreSize)
		for range 200 {
			step := strides.Spread(r)
			cells := []int{coreSize}
			for i := range visits {
				cells = append(cells, i*(step+coreSize)%coreSize)
			}
			slices.Sort(cells)
			for i := 1; i < len(cells); i++ {
				if gap := cells[i] - cells[i-1]; gap > 8*coreSize/visits {
					t.Fatalf("step %d leaves a gap of %d in a core of %d", step, gap, coreSize)
				}
			}
		}
	}
}

func TestRingStrides(t *testing.T) {
	if got, want := NewStrides(8000).rings, []int{2667, 1143, 889, 5091, 3077}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
