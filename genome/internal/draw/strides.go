package draw

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// widestGrid is the widest grid worth bombing: most warriors fit into a wider one.
const widestGrid = 10

// Strides are the useful steps around one core.
type Strides struct {
	// spread has a list for each grid of 1 to widestGrid cells that divides the
	// core: the steps that visit that grid most evenly.
	spread [][]int
	// onGrid has the same steps by the width of their grid: with both signs, and sorted.
	onGrid [widestGrid + 1][]int
	// rings are the steps that come back one cell further on, as an imp ring's do.
	rings []int
}

// NewStrides finds the useful steps around a core of at least two cells.
func NewStrides(coreSize int) Strides {
	type rated struct{ step, lumpiness int }
	var byGrid [widestGrid + 1][]rated
	var strides Strides
	for step := 1; step <= coreSize/2; step++ {
		if grid, lumpiness := euclid(coreSize, step); grid <= widestGrid {
			byGrid[grid] = append(byGrid[grid], rated{step, lumpiness})
		}
	}
	for grid, steps := range byGrid {
		if len(steps) == 0 {
			continue
		}
		slices.SortStableFunc(steps, func(a, b rated) int { return cmp.Compare(a.lumpiness, b.lumpiness) })
		best := make([]int, (len(steps)+3)/4)
		for i := range best {
			best[i] = steps[i].step
			strides.onGrid[grid] = append(strides.onGrid[grid], best[i], -best[i])
		}
		slices.Sort(strides.onGrid[grid])
		strides.spread = append(strides.spread, best)
	}
	for points := 3; points <= 13; points++ {
		for laps := 1; laps < points; laps++ {
			if cells := laps*coreSize + 1; cells%points == 0 {
				strides.rings = append(strides.rings, cells/points)
			}
		}
	}
	if len(strides.rings) == 0 {
		strides.rings = []int{1}
	}
	return strides
}

// euclid gives the greatest common divisor, and the sum of the terms of the
// continued fraction of step/coreSize. A large term is a long run of visits that
// fall close to earlier ones, while wide gaps stay open.
func euclid(coreSize, step int) (divisor, lumpiness int) {
	for step != 0 {
		lumpiness += coreSize / step
		coreSize, step = step, coreSize%step
	}
	return coreSize, lumpiness
}

// Spread draws a step whose first visits leave no wide gap.
func (s Strides) Spread(r *rand.Rand) int { return Signed(r, OneOf(r, OneOf(r, s.spread...)...)) }

// Ring draws a step of which a few make whole laps and one cell, the fewer the likelier.
func (s Strides) Ring(r *rand.Rand) int { return s.rings[Count(r, len(s.rings))-1] }

// OnGrid lists, in order, the steps of [Strides.Spread] that visit every grid-th cell.
// The caller must not change the list.
func (s Strides) OnGrid(grid int) []int {
	if grid < 1 || grid > widestGrid {
		return nil
	}
	return s.onGrid[grid]
}
