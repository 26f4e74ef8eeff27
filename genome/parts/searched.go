package parts

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// Searched is a constant or a line of a whole warrior, and the values that it may take.
type Searched struct {
	// Name is the constant's, or "line 7". Values are spelt as in a comment.
	Name, Values string
	// Commented says that a constant's range is its comment's. Note is a comment that
	// looks a little like a range, and is not taken for one.
	Commented bool
	Note      string
}

// SearchedIn lists the constants that may change in a design of [ForWarrior]'s, and then the lines with choices.
func SearchedIn(whole genome.Design) []Searched {
	return slices.Clone(whole.(*design).tree.part.searched)
}

var (
	// Authors note other values beside a constant ("; 40, 20") and how they found it ("; = 4*761").
	// What they do not write by chance is "1..9", "spread(4)", "= 40, 20" or "= inverse(3)".
	certainRange = regexp.MustCompile(`\.\.|(?i:spread)\s*\(|^=\s*(-?\d+\s*,|[a-z]+\s*\()`)
	rangeLike    = regexp.MustCompile(`^[-=\d]|\d\s*(\.\.|…)`)
)

// giveRanges makes genes of a whole warrior's open constants, which are in the order of the file.
func (r *reader) giveRanges(open []sim.Constant, freedom Freedom) error {
	var searched []Searched
	written := &node{part: r.part, values: make([]int, len(r.constants))}
	for _, number := range open {
		index := r.names[number.Name]
		c := &r.constants[index]
		c.written, written.values[index] = number.Value, number.Value
		s := Searched{Name: c.name}
		given, isGiven := freedom.Ranges[c.name]
		switch commented := r.commentedRange(written, index); {
		case isGiven:
			s.Values = given
		case commented != "":
			s.Values, s.Commented = commented, true
		case freedom.OnlyRanged:
			continue
		default:
			s.Values = fmt.Sprintf("%d..%d", number.Min, number.Max)
			if comment := r.lines[c.line-1].comment; rangeLike.MatchString(comment) {
				s.Note = comment
			}
		}
		var err error
		if c.ranges, err = parseRange(s.Values, c.line, r.coreSize); err != nil {
			return r.source.Errorf(c.line, 0, "%v", err)
		}
		searched = append(searched, s)
	}
	r.searched = append(searched, r.searched...)
	return nil
}

// commentedRange gives the range in a constant's comment, or "" if that may be an author's note or has
// no values. In a file with a ;role line, which was written as a part, nothing is taken for a note.
func (r *reader) commentedRange(written *node, index int) string {
	line := r.constants[index].line
	commented, _ := cutRange(r.lines[line-1].comment)
	spans, err := parseRange(commented, line, r.coreSize)
	if err != nil || len(r.roles) == 0 && !certainRange.MatchString(commented) {
		return ""
	}
	in := &instance{builder: &builder{codec: r.codec}, node: written, drawn: index, uses: make([]use, len(r.constants))}
	if in.newDomain(spans).size() == 0 || in.fault != nil {
		return ""
	}
	return strings.TrimSpace(commented)
}
