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
	from, to Label
	side     Side
}

// Next is the label of the next line added to a section.
func (s *Sketch) Next(section Section) Label { return Label{section, len(s.lines[section])} }

// Add appends a line to a section.
func (s *Sketch) Add(section Section, line Line) Label {
	label := s.Next(section)
	s.lines[section] = append(s.lines[section], line)
	return label
}

// Line is a line that has been added, to read or change before the next is.
func (s *Sketch) Line(label Label) *Line { return &s.lines[label.section][label.index] }

// Link makes a field point at a label. The last link of a field wins.
func (s *Sketch) Link(from Label, side Side, to Label) {
	s.links = append(s.links, link{from, to, side})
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
	for _, link := range s.links {
		at := begins[link.from.section] + link.from.index
		origin := m.Anchor(p.Lines[at], link.side).Origin(at)
		p.Lines[at].Operands[link.side].Value = begins[link.to.section] + link.to.index - origin
	}
	return p
}
