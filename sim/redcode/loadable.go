package redcode

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode/internal/lex"
)

const (
	// MaxLineBytes is the longest line that pMARS reads, with those that backslashes join to it.
	// On a longer one 0.9.5 hangs, even in a comment or below the END.
	MaxLineBytes = 255
	// maxLabels is how many pMARS takes for one instruction.
	maxLabels = 7
)

// PrintSource gives a warrior's own source as [Game.Loadable] does, or else its listing under that header.
func (g *Game) PrintSource(source string, warrior sim.Warrior, header sim.Header) string {
	loadable, err := g.Loadable(sim.Source{Text: source})
	if err != nil {
		return g.PrintLabelled(warrior, header)
	}
	return loadable
}

// Loadable gives a source, which must assemble, in a form that pMARS reads too. Long comments are
// wrapped. Line ends and spaces that only evolve takes become plain ones. All else stays as it is.
// The error names a line of code that is past pMARS's limits.
func (g *Game) Loadable(source sim.Source) (string, error) {
	if err := g.checkLabels(source); err != nil {
		return "", err
	}
	lines := source.Lines()
	var fitted []string
	var unfit []int // the numbers of the lines that fit only as comments
	for first, next := 0, 0; first < len(lines); first = next {
		joined := ""
		for continues := true; continues && next < len(lines); next++ {
			lines[next] = plainSpaces(lines[next])
			joined, continues = strings.CutSuffix(joined+lines[next], `\`)
			if continues && strings.Contains(joined, ";") {
				joined, continues = joined+`\`, false
			}
		}
		if len(joined) <= MaxLineBytes && (next == first+1 || len(joined) < MaxLineBytes) { // a backslash counts
			fitted = append(fitted, lines[first:next]...)
			continue
		}
		wrapped, fits := wrapLine(joined)
		if fitted = append(fitted, wrapped...); !fits {
			unfit = append(unfit, first+1)
		}
	}
	if strings.Count(source.Text, "\r") == strings.Count(source.Text, "\r\n") && slices.Equal(fitted, source.Lines()) {
		return source.Text, nil
	}
	lineEnd := "\n"
	if strings.Contains(source.Text, "\r\n") {
		lineEnd = "\r\n"
	}
	loadable := strings.Join(fitted, lineEnd)
	// Prose above ;redcode or below END may become a comment, but code may not.
	was, _, errWas := g.Assemble(source, sim.Use{})
	is, _, errIs := g.Assemble(sim.Source{Text: loadable}, sim.Use{})
	if errWas == nil && errIs == nil && was.Code() == is.Code() {
		return loadable, nil
	}
	line := 0
	for _, code := range lex.Read(source, g.rules.version()).Lines {
		if _, isUnfit := slices.BinarySearch(unfit, int(code.Line)); isUnfit && line == 0 {
			line = int(code.Line)
		}
	}
	return "", source.Errorf(line, 0, "pMARS cannot read a line of over %d bytes", MaxLineBytes).
		WithFix("shorten it, as by naming a part of it with EQU")
}

// plainSpaces replaces those that pMARS refuses in code: no-break spaces, and the Ctrl-Z of DOS.
func plainSpaces(line string) string {
	code, _, _ := strings.Cut(line, ";")
	var plain strings.Builder
	for rest := code; rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		if r == '\x1a' || text.IsWideSpace(r) {
			plain.WriteByte(' ')
		} else {
			plain.WriteString(rest[:size]) // even a byte that is not UTF-8
		}
		rest = rest[size:]
	}
	return plain.String() + line[len(code):]
}

// wrapLine moves the end of a long line's comment to further lines. If its code alone is too long,
// even with single spaces, all of it becomes a comment and it does not fit.
func wrapLine(line string) (lines []string, fits bool) {
	line = strings.TrimRightFunc(line, unicode.IsSpace)
	prefix, codeEnd := "; ... ", 0 // a prefix that is no directive, whatever follows
	switch keyword, rest := lex.Directive(line); keyword {
	case "strategy":
		prefix = ";strategy "
	case "assert":
		codeEnd = len(line) - len(rest)
	}
	codeEnd += strings.IndexByte(line[codeEnd:]+";", ';')
	first, comment := line[:codeEnd], line[codeEnd:]
	if len(first) > maxCommentBytes {
		first = strings.Join(strings.Fields(first), " ") + " "
	}
	fits = len(strings.TrimSpace(first)) <= MaxLineBytes
	pieces := commentLines(comment)
	// A range, at the front of an EQU's comment, stays on its line.
	front, rest, _ := strings.Cut(strings.TrimPrefix(comment, ";"), ";")
	switch {
	case !fits:
		pieces = commentLines(line)
	case len(pieces) > 0 && len(first)+len(pieces[0]) <= MaxLineBytes:
		lines, pieces = []string{first + pieces[0]}, pieces[1:]
	case comment != "" && len(first)+len(front) < MaxLineBytes && !strings.HasSuffix(front, `\`):
		lines, pieces = []string{first + ";" + front}, commentLines(rest)
	default:
		lines, pieces = []string{strings.TrimRight(first, " \t")}, commentLines(strings.TrimPrefix(comment, ";"))
	}
	for _, piece := range pieces {
		lines = append(lines, prefix+piece)
	}
	return lines, fits
}

// checkLabels finds labels that have piled up on one instruction, as those of removed lines do.
func (g *Game) checkLabels(source sim.Source) error {
	program, err := g.firstPass(source, sim.Use{})
	if err != nil {
		return err
	}
	for address, count := range program.LabelCounts() {
		if count > maxLabels {
			return source.Errorf(g.MapSource(source, sim.Use{})[address].Line, 0,
				"pMARS takes at most %d labels for one instruction", maxLabels)
		}
	}
	return nil
}
