package parts

import "slices"

func modulo(number, coreSize int) int { return (number%coreSize + coreSize) % coreSize }

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// inverse is the number that gives 1 when multiplied by x in the core, or 0 where none does.
func inverse(x, coreSize int) int {
	a, b := coreSize, modulo(x, coreSize)
	timesA, timesB := 0, 1 // a and b as multiples of x
	for b != 0 {
		timesA, timesB = timesB, timesA-a/b*timesB
		a, b = b, a%b
	}
	if a != 1 {
		return 0
	}
	return modulo(timesA, coreSize)
}

// nearest is the least distance round the core from cell 0 to one of the cells.
func nearest(coreSize int, cells []int) int {
	least := coreSize
	for _, cell := range cells {
		cell = modulo(cell, coreSize)
		least = min(least, cell, coreSize-cell)
	}
	return least
}

// apart is the least distance round the core between two of the cells, which it reorders.
func apart(coreSize int, cells []int) int {
	for i, cell := range cells {
		cells[i] = modulo(cell, coreSize)
	}
	slices.Sort(cells)
	least := cells[0] + coreSize - cells[len(cells)-1]
	for i := 1; i < len(cells); i++ {
		least = min(least, cells[i]-cells[i-1])
	}
	return least
}

// stepsInto counts the steps from cell 0 to the first that lands in low..high. It is 0 where none does.
func stepsInto(step, low, high, coreSize int) int {
	step = modulo(step, coreSize)
	width := high - low
	// The cells to land in, counted from where the first step lands.
	from := modulo(modulo(low, coreSize)-step, coreSize)
	switch {
	case width < 0:
		return 0
	case from == 0 || width >= coreSize-from:
		return 1
	}
	return 1 + leastMultiple(step, coreSize, from, from+width)
}

// leastMultiple gives the least x for which x*step%modulus is in low..high, or -1. It needs
// step < modulus and 0 < low <= high < modulus, and shrinks both as Euclid's algorithm does.
func leastMultiple(step, modulus, low, high int) int {
	if step == 0 {
		return -1
	}
	if x := (low + step - 1) / step; x*step <= high {
		return x
	}
	// The first lap steps over the cells. Each lap moves them by modulus%step against the steps.
	laps := leastMultiple(modulus%step, step, step-high%step, step-low%step)
	if laps < 0 {
		return -1
	}
	return (laps*modulus + low + step - 1) / step
}
