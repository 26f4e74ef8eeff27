// Package lines holds a warrior of a core game in a form that can be edited.
//
// A [Program] is a list of lines, each an opcode, a modifier and two operands,
// whatever the game. A [Machine] knows which of the operands are addresses, and
// so can rearrange lines while each reference keeps pointing at the same line.
// A [Sketch] builds a program from lines that name each other.
package lines

import "slices"

// A Side is one of a line's two operands.
type Side = int

// The two sides.
const (
	A Side = iota
	B
)

// An Operand is an addressing mode, as its game numbers them, and a field.
type Operand struct {
	Mode  uint8
	Value int
}

// A Line is one instruction. A game without modifiers leaves Modifier 0.
type Line struct {
	Opcode, Modifier uint8
	Operands         [2]Operand
}

// A Program is a warrior's lines, and the one that runs first.
type Program struct {
	Lines []Line
	Start int
}

// Clone is a copy that shares nothing with p.
func (p Program) Clone() Program { return Program{slices.Clone(p.Lines), p.Start} }

// Equal says whether two programs are the same.
func (p Program) Equal(q Program) bool { return p.Start == q.Start && slices.Equal(p.Lines, q.Lines) }

// An Anchor is what a field is counted from.
type Anchor uint8

// The anchors.
const (
	Number   Anchor = iota // nothing: it is not an address
	Relative               // its own line
	Absolute               // the first line
)

// Origin is the line that a field on line at is counted from.
func (a Anchor) Origin(at int) int {
	if a == Absolute {
		return 0
	}
	return at
}

// Addressing is how a game reads its operands.
type Addressing interface {
	// Anchor says how a line uses one of its own fields.
	Anchor(line Line, side Side) Anchor
	// Pointer says whether an operand is indirect, and through which field.
	Pointer(line Line, side Side) (field Side, indirect bool)
}

// A Machine is what editing needs to know about a game's rules.
type Machine struct {
	Addressing
	CoreSize, MaxLength int
}

// Offset is the value nearest to 0 that reaches the same cell.
func (m Machine) Offset(value int) int {
	half := m.CoreSize / 2
	if value > half || value <= half-m.CoreSize {
		value %= m.CoreSize
		if value > half {
			value -= m.CoreSize
		} else if value <= half-m.CoreSize {
			value += m.CoreSize
		}
	}
	return value
}

// Margin is how many cells on each side of a warrior it can treat as its own.
func (m Machine) Margin() int { return max(1, min(16, m.CoreSize/16)) }

// IsFar says whether a value reaches past the margin from every line of p.
func (m Machine) IsFar(p Program, value int) bool {
	offset := m.Offset(value)
	return max(offset, -offset) >= len(p.Lines)+m.Margin()
}

// anchors gives the anchor of each field. A number that another operand points
// through is an address too.
func (m Machine) anchors(p Program) [][2]Anchor {
	anchors := make([][2]Anchor, len(p.Lines))
	for at, line := range p.Lines {
		anchors[at] = [2]Anchor{m.Anchor(line, A), m.Anchor(line, B)}
	}
	for at, line := range p.Lines {
		for side, operand := range line.Operands {
			field, indirect := m.Pointer(line, side)
			holder := at + m.Offset(operand.Value)
			if indirect && holder >= 0 && holder < len(p.Lines) && anchors[holder][field] == Number {
				anchors[holder][field] = Relative
			}
		}
	}
	return anchors
}
