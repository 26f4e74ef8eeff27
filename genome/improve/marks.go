package improve

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/plumbing/align"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// markWord begins each comment that marks a change.
const markWord = "evolve:"

var (
	earlierMark = regexp.MustCompile(`\s*(;|#|//) ` + markWord + ` (changed|added|removed)\b.*`)
	lineEnd     = regexp.MustCompile(`\r\n|\r|\n`)
)

// withoutMarks drops those of an earlier improvement, which would be taken for this one's.
func (s commentSyntax) withoutMarks(lines []string) (clean []string) {
	frozen := s.frozen(lines)
	for i, line := range lines {
		code, comment := s.cut(line)
		switch unmarked := code + earlierMark.ReplaceAllString(comment, ""); {
		case frozen[i]:
			clean = append(clean, line)
		case unmarked != "" || line == "":
			clean = append(clean, unmarked)
		}
	}
	return clean
}

// A change is how a line differs from the original's.
type change struct {
	align.Pair
	// verb is empty where it does not, and was quotes the old line.
	verb, was string
}

// changes has an entry for each line of the draft, and for each that it has lost.
func (d *draft) changes() []change {
	const gap = 5
	old, comments := d.codec.original.lines, d.codec.comments
	oneSpaced := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	cost := func(i, j int) int {
		a, b := strings.TrimSpace(old[i]), strings.TrimSpace(d.lines[j])
		if a == b {
			return unless(old[i] == d.lines[j], 1)
		} else if a == "" || b == "" || comments.opener(a) != "" || comments.opener(b) != "" {
			return 2*gap + 1
		}
		return 2*gap - 1 - 7*sharedEnds(a, b)/max(len(a), len(b))
	}
	var changes []change
	for _, p := range align.Lists(len(old), len(d.lines), gap, cost) {
		c := change{Pair: p}
		switch {
		case p.Old == align.None && strings.TrimSpace(d.lines[p.New]) != "":
			c.verb = "added"
		case p.New == align.None && strings.TrimSpace(old[p.Old]) != "":
			c.verb, c.was = "removed", " "+oneSpaced(old[p.Old])
		case p.Old != align.None && p.New != align.None && oneSpaced(old[p.Old]) != oneSpaced(d.lines[p.New]):
			// A comment that the line has lost is quoted with it.
			_, kept := comments.cut(d.lines[p.New])
			c.verb, c.was = "changed", " from "+oneSpaced(strings.TrimSuffix(old[p.Old], kept))
		}
		changes = append(changes, c)
	}
	return changes
}

// sharedEnds counts the bytes with which two texts both begin, and both end.
func sharedEnds(a, b string) (shared int) {
	shorter := min(len(a), len(b))
	for shared < shorter && a[shared] == b[shared] {
		shared++
	}
	for back := 1; shared < shorter && a[len(a)-back] == b[len(b)-back]; back++ {
		shared++
	}
	return shared
}

// takesMarks is false for a file that comments would spoil for its game's own tools.
func (c *Codec) takesMarks() bool {
	return !c.comments.unofficial || slices.ContainsFunc(c.source.Lines(), func(line string) bool {
		_, comment := c.comments.cut(line)
		return strings.TrimSpace(comment) != ""
	})
}

// Source is the user's file under its own header, with a comment on each line that changed.
// Redcode is put as pMARS reads it.
func (d *draft) Source(sim.Header) string {
	if game, isRedcode := d.codec.game.(*redcode.Game); isRedcode {
		return game.PrintSource(d.text(), d.Warrior, d.Header())
	}
	return d.text()
}

func (d *draft) text() string {
	typed := d.codec.source.Text
	if slices.Equal(d.lines, d.codec.original.lines) {
		return typed
	}
	lines := d.marked()
	if lines == nil {
		lines = d.lines
	}
	return strings.Join(lines, cmp.Or(lineEnd.FindString(typed), "\n"))
}

// marked gives nil where marks would do harm.
func (d *draft) marked() (lines []string) {
	if !d.codec.takesMarks() {
		return nil
	}
	for _, c := range d.changes() {
		mark := d.codec.comments.openers[0] + " " + markWord + " " + c.verb
		switch {
		case c.verb == "" && c.New == align.None:
		case c.verb == "":
			lines = append(lines, d.lines[c.New])
		case c.New == align.None:
			lines = append(lines, withQuote(indentOf(d.codec.original.lines[c.Old])+mark, c.was))
		case len(d.lines[c.New]+"  "+mark) <= redcode.MaxLineBytes:
			lines = append(lines, withQuote(d.lines[c.New]+"  "+mark, c.was))
		default:
			lines = append(lines, d.lines[c.New], withQuote(mark+" the line above", c.was))
		}
	}
	// A mark may follow a Redcode line's backslash.
	if again, err := d.codec.adopt(lines); err != nil || again.Code() != d.Code() {
		return nil
	}
	return lines
}

// withQuote adds the old line to a mark, if pMARS can read so long a line.
func withQuote(mark, was string) string {
	if len(mark+was) > redcode.MaxLineBytes {
		return mark
	}
	return mark + was
}

// UnmarkedChanges lists a design's changes, where its source has no comments to mark them.
func UnmarkedChanges(design genome.Design) (list []string) {
	d := design.(*draft)
	if d.marked() != nil {
		return nil
	}
	for _, change := range d.changes() {
		if change.New != align.None && change.verb != "" {
			list = append(list, fmt.Sprintf("line %d: %s%s", change.New+1, change.verb, change.was))
		} else if change.verb != "" {
			list = append(list, fmt.Sprintf("old line %d: %s%s", change.Old+1, change.verb, change.was))
		}
	}
	return list
}

func indentOf(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }
