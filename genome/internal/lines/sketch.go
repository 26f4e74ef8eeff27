package lines

// A Section is a part of a [Sketch]. They are laid out in this order.
type Section int

// The sections. A program starts at the first line of its code.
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

// Plus is the line n further on.
func (l Label) Plus(n int) Label { return Label{l.section, l.index + n} }

// A Sketch is a program being written, whose fields can point at labels.
type Sketch struct {
	lines [sections][]Line
	links []link
}

type link struct {
	from Field
	to   Label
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
func (s *Sketch) Link(from Label, side Side, to Label) {
	s.links = append(s.links, link{Field{from, side}, to})
}

// Length counts the lines so far.
func (s *Sketch) Length() int { return len(s.lines[Head]) + len(s.lines[Code]) + len(s.lines[Tail]) }

// Program lays the sketch out and resolves its links.
func (s *Sketch) Program(m Machine) Program {
	p := Program{Lines: make([]Line, 0, s.Length()), Start: len(s.lines[Head])}
	var begins [sections]int
	for section, lines := range s.lines {
		begins[section] = len(p.Lines)
		p.Lines = append(p.Lines, lines...)
	}
	place := func(label Label) int { return begins[label.section] + label.index }
	for _, link := range s.links {
		at, side := place(link.from.Line), link.from.Side
		p.Lines[at].Operands[side].Value = place(link.to) - m.Anchor(p.Lines[at], side).Origin(at)
	}
	return p
}
