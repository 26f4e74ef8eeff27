package improve

import (
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
)

// A commentSyntax is how a game's comments begin. They end with the line.
type commentSyntax struct {
	// openers has first the one that is written.
	openers []string
	// unofficial says that the game's own tools take no comments.
	unofficial bool
}

var (
	redcodeComments = commentSyntax{openers: []string{";"}}
	kothComments    = commentSyntax{openers: []string{";", "//"}, unofficial: true}
	vm42Comments    = commentSyntax{openers: []string{"#", ";"}}
	robotComments   = commentSyntax{openers: []string{"//", "#"}, unofficial: true}
)

// cut gives a line's code, and its comment with the opener and the space before it.
func (s commentSyntax) cut(line string) (code, comment string) {
	end, quoted := len(line), false
	for at := 0; at < end; at++ {
		switch {
		case line[at] == '"':
			quoted = !quoted
		case quoted && line[at] == '\\':
			at++
		case !quoted && s.opener(line[at:]) != "":
			end = at
		}
	}
	end = len(strings.TrimRight(text.ASCIISpaces(line[:end]), " \t"))
	return line[:end], line[end:]
}

// opener gives the one with which a text begins, if any.
func (s commentSyntax) opener(rest string) string {
	for _, opener := range s.openers {
		if strings.HasPrefix(rest, opener) {
			return opener
		}
	}
	return ""
}

const freeze, thaw = "freeze", "thaw"

// directive gives freeze or thaw for a line whose comment says so. More words may follow
// ";freeze", but "; freeze the enemy" is prose.
func (s commentSyntax) directive(line string) string {
	_, comment := s.cut(line)
	comment = strings.Trim(text.ASCIISpaces(comment), " \t\x1a") // Ctrl-Z ends a DOS file
	comment = comment[len(s.opener(comment)):]
	word := strings.TrimSpace(comment)
	if end := strings.IndexAny(comment, " \t"); end > 0 {
		word = comment[:end]
	}
	for _, known := range [...]string{freeze, thaw} {
		if strings.EqualFold(word, known) {
			return known
		}
	}
	return ""
}

// checkFreezes names a freeze or a thaw that would not do what its writer meant.
func (s commentSyntax) checkFreezes(source sim.Source) error {
	open, opener := 0, s.openers[0]
	for i, line := range source.Lines() {
		code, _ := s.cut(line)
		switch word := s.directive(line); {
		case word == "":
		case code != "":
			return source.Errorf(i+1, 0, "%s%s must have a line of its own", opener, word)
		case word == thaw && open == 0:
			return source.Errorf(i+1, 0, "this %sthaw has no %[1]sfreeze before it", opener)
		case word == thaw:
			open = 0
		case open > 0:
			return source.Errorf(open, 0, "this %sfreeze has no %[1]sthaw before the next one, on line %d", opener, i+1)
		default:
			open = i + 1
		}
	}
	if open > 0 {
		return source.Errorf(open, 0, "this %sfreeze has no %[1]sthaw after it", opener).
			WithFix("put %sthaw below the last line that must stay", opener)
	}
	return nil
}

// frozen says of each line, and of the place just above it, whether a freeze is in force.
// It has one more entry, for the end.
func (s commentSyntax) frozen(lines []string) []bool {
	frozen := make([]bool, len(lines)+1)
	for i, line := range lines {
		word := s.directive(line)
		frozen[i+1] = word == freeze || frozen[i] && word != thaw
	}
	return frozen
}

func (s commentSyntax) frozenLines(lines []string) (kept []string) {
	for i, isFrozen := range s.frozen(lines)[:len(lines)] {
		if isFrozen {
			kept = append(kept, lines[i])
		}
	}
	return kept
}
