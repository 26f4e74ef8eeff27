package lines

import "slices"

// blank marks a place in an order that no old line fills.
const blank = -1

// Delete removes count lines from at on. What pointed at them points at the next.
func (m Machine) Delete(p Program, at, count int) Program {
	return m.rearrange(p, slices.Delete(inOrder(p), at, at+count))
}

// Open makes room for count lines before line at, for the caller to fill.
func (m Machine) Open(p Program, at, count int) Program {
	return m.rearrange(p, slices.Insert(inOrder(p), at, slices.Repeat([]int{blank}, count)...))
}

// Duplicate puts a copy of line from before line at. Both have the same targets.
func (m Machine) Duplicate(p Program, from, at int) Program {
	return m.rearrange(p, slices.Insert(inOrder(p), at, from))
}

// Move takes line from out, and puts it back as line to.
func (m Machine) Move(p Program, from, to int) Program {
	return m.rearrange(p, slices.Insert(slices.Delete(inOrder(p), from, from+1), to, from))
}

// Swap exchanges two lines.
func (m Machine) Swap(p Program, i, j int) Program {
	order := inOrder(p)
	order[i], order[j] = j, i
	return m.rearrange(p, order)
}

// A Span is Count lines from line At on.
type Span struct{ At, Count int }

// Paste replaces a span of p, which may be empty, with a piece of the donor.
// The piece's references keep their distances.
func (m Machine) Paste(p Program, hole Span, donor Program, piece Span) Program {
	if grown := piece.Count - hole.Count; grown >= 0 {
		p = m.Open(p, hole.At+hole.Count, grown)
	} else {
		p = m.Delete(p, hole.At+piece.Count, -grown)
	}
	for i, line := range donor.Lines[piece.At:][:piece.Count] {
		for side, operand := range line.Operands {
			if target := m.Offset(operand.Value); m.Anchor(line, side) == Absolute && target >= 0 && target < len(donor.Lines) {
				line.Operands[side].Value += hole.At - piece.At
			}
		}
		p.Lines[hole.At+i] = line
	}
	return p
}

func inOrder(p Program) []int {
	order := make([]int, len(p.Lines), len(p.Lines)+4)
	for i := range order {
		order[i] = i
	}
	return order
}

// rearrange makes a new program whose line i is p's line order[i]. References to
// p's lines follow them, and so does the start. One into the margin keeps its
// distance from that end of the warrior, and one further off keeps its value,
// which is more likely a stride than a place.
func (m Machine) rearrange(p Program, order []int) Program {
	length, margin := len(p.Lines), m.Margin()
	moved := destinations(length, order)
	anchors := m.anchors(p)
	child := Program{Lines: make([]Line, len(order)), Start: min(moved[p.Start], len(order)-1)}
	for at, from := range order {
		if from == blank {
			continue
		}
		line := p.Lines[from]
		for side, anchor := range anchors[from] {
			offset := m.Offset(line.Operands[side].Value)
			target := anchor.Origin(from) + offset
			switch {
			case anchor == Number || target < -margin || target >= length+margin:
				continue
			case target == from:
				target = at
			case target >= length:
				target += len(order) - length
			case target >= 0:
				target = moved[target]
			}
			line.Operands[side].Value += target - anchor.Origin(at) - offset
		}
		child.Lines[at] = line
	}
	return child
}

// destinations gives each old line's first place in the order. A line that is
// left out gets the place of the next one that is not.
func destinations(length int, order []int) []int {
	moved := slices.Repeat([]int{blank}, length)
	for at, from := range slices.Backward(order) {
		if from != blank {
			moved[from] = at
		}
	}
	next := len(order)
	for from := length - 1; from >= 0; from-- {
		if moved[from] == blank {
			moved[from] = next
		}
		next = moved[from]
	}
	return moved
}
