package lines

import "slices"

// A Section is a part of a [Sketch]. They are laid out in this order.
type Section int

// The sections. A program starts at the first line of its code. The head grows
// backwards, so that in both it and the tail a later line is further from the code.
const (
	Head Section = iota
	Code
	Tail
	sections
)

// A Label names a line of a [Sketch], which need not be written yet.
type Label struct {
	section Section
	index   int
}

// Plus is the nth line to be added after this one.
func (l Label) Plus(n int) Label { return Label{l.section, l.index + n} }

// A Sketch is a program being written, whose fields can point at labels.
type Sketch struct {
	lines [sections][]Line
	links []link
}

type link struct {
	field      Field
	origin, to Label
}

// A Field is one operand of a line of a [Sketch].
type Field struct {
	Line Label
	Side Side
}

// Unwritten is the mode of an operand that a sketch leaves to chance.
const Unwritten = 0xFF

// Next is the label of the next line added to a section.
func (s *Sketch) Next(section Section) Label { return Label{section, len(s.lines[section])} }

// Add appends a line to a section.
func (s *Sketch) Add(section Section, line Line) Label {
	label := s.Next(section)
	s.lines[section] = append(s.lines[section], line)
	return label
}

// Link makes a field point at a label.
func (s *Sketch) Link(from Label, side Side, to Label) { s.Measure(Field{from, side}, from, to) }

// Measure makes a field point at a label once its line is copied over origin.
func (s *Sketch) Measure(field Field, origin, to Label) {
	s.links = append(s.links, link{field, origin, to})
}

// Length counts the lines so far.
func (s *Sketch) Length() int { return len(s.lines[Head]) + len(s.lines[Code]) + len(s.lines[Tail]) }

// Program lays the sketch out and resolves its links.
func (s *Sketch) Program(m Machine) Program {
	p := Program{Lines: slices.Concat(s.lines[:]...), Start: len(s.lines[Head])}
	slices.Reverse(p.Lines[:p.Start])
	place := func(label Label) int {
		return [sections]int{
			Head: p.Start - 1 - label.index,
			Code: p.Start + label.index,
			Tail: p.Start + len(s.lines[Code]) + label.index,
		}[label.section]
	}
	for _, link := range s.links {
		line, side := &p.Lines[place(link.field.Line)], link.field.Side
		line.Operands[side].Value = place(link.to) - m.Anchor(*line, side).Origin(place(link.origin))
	}
	return p
}
