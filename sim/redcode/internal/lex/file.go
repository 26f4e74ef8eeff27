package lex

import (
	"sort"
	"strings"

	"github.com/evolve/evolve/sim"
)

// A Line is a line of code or an ;assert, with any lines that continue it.
type Line struct {
	Place
	Tokens []Token
	Assert bool // the tokens are the condition of an ;assert
}

// A File is what counts of a source.
type File struct {
	Header sim.Header
	Lines  []Line
}

// Read takes the code between the first ;redcode line and the second. Without
// the first it starts at the top, and without the second it goes to the end.
func Read(source sim.Source) File {
	var (
		file     File
		strategy []string
		begun    bool
	)
	physical := source.Lines()
reading:
	for next := 0; next < len(physical); {
		line := join(physical, next)
		next += len(line.breaks) + 1
		indent := span(line.text, isSpace)
		comment, isComment := strings.CutPrefix(line.text[indent:], ";")
		if !isComment {
			if tokens := scan(line.text, indent, line.place); len(tokens) > 0 {
				file.Lines = append(file.Lines, Line{Place: tokens[0].Place, Tokens: tokens})
			}
			continue
		}
		gap := span(comment, isSpace)
		wordEnd := gap + span(comment[gap:], isWordPart)
		rest := comment[wordEnd:]
		switch strings.ToLower(comment[gap:wordEnd]) {
		case "redcode":
			if gap > 0 {
				continue
			}
			if begun {
				break reading
			}
			file.Lines, begun = nil, true
		case "name":
			file.Header.Name = strings.TrimFunc(rest, isSpace)
		case "author":
			file.Header.Author = strings.TrimFunc(rest, isSpace)
		case "strategy":
			strategy = append(strategy, strings.TrimFunc(rest, isSpace))
		case "assert":
			condition := scan(line.text, len(line.text)-len(rest), line.place)
			file.Lines = append(file.Lines, Line{Place: line.place(indent), Tokens: condition, Assert: true})
		}
	}
	file.Header.Comment = strings.Join(strategy, "\n")
	return file
}

// A joinedLine is a line of the file with those that a backslash ties to it.
type joinedLine struct {
	text   string
	number int   // of the first line
	breaks []int // where each further line begins in text
}

// join reads the line at an index. A backslash continues even a comment.
func join(physical []string, index int) joinedLine {
	line := joinedLine{number: index + 1}
	var text strings.Builder
	for {
		piece, _, _ := strings.Cut(physical[index], "\x00")
		piece, continued := strings.CutSuffix(piece, `\`)
		text.WriteString(piece)
		if index++; !continued || index == len(physical) {
			line.text = text.String()
			return line
		}
		line.breaks = append(line.breaks, text.Len())
	}
}

func (l joinedLine) place(offset int) Place {
	passed := sort.SearchInts(l.breaks, offset+1)
	if passed > 0 {
		offset -= l.breaks[passed-1]
	}
	return Place{int32(l.number + passed), int32(offset + 1)}
}
