package lines

import "slices"

// Distance is 0 between equal programs, and 1 between those that share nothing.
//
// A line has three parts: its operation and each operand. Most of the distance
// is the share of parts that the other program has nowhere, so an inserted line
// does not estrange all those after it. The rest is the share of lines that
// differ in place. Unlike an edit distance, this stays cheap on long warriors.
func Distance(p, q Program) float64 {
	const partsOnStack = 3 * 32
	var pRoom, qRoom [partsOnStack]uint64
	pParts, qParts := sortedParts(p, pRoom[:0]), sortedParts(q, qRoom[:0])
	parts := len(pParts) + len(qParts)
	unshared := parts - 2*countShared(pParts, qParts)

	places := max(len(p.Lines), len(q.Lines))
	differing := places
	for i := range min(len(p.Lines), len(q.Lines)) {
		if p.Lines[i] == q.Lines[i] && (i == p.Start) == (i == q.Start) {
			differing--
		}
	}
	return float64(3*unshared*places+differing*parts) / float64(4*parts*places)
}

func sortedParts(p Program, parts []uint64) []uint64 {
	part := func(line Line, which int, form uint8, value int) uint64 {
		return uint64(line.Opcode)<<48 | uint64(which)<<40 | uint64(form)<<32 | uint64(uint32(value))
	}
	for _, line := range p.Lines {
		parts = append(parts, part(line, len(line.Operands), line.Modifier, 0))
		for side, operand := range line.Operands {
			parts = append(parts, part(line, side, operand.Mode, operand.Value))
		}
	}
	slices.Sort(parts)
	return parts
}

func countShared(a, b []uint64) int {
	shared := 0
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			a, b = a[1:], b[1:]
			shared++
		}
	}
	return shared
}
