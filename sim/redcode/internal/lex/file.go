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
	// Name and Author are those of the header with any space after them, as pMARS
	// prints them.
	Name, Author string
	// Backslashes are those that end a comment above a line that means something.
	// Only the old version takes that line as more of the comment.
	Backslashes []Place
	// Rest is the number of the second ;redcode line, or 0 if there is none.
	Rest int
}

// Read takes the code between the first ;redcode line and the second. Without
// the first it starts at the top, and without the second it goes to the end.
func Read(source sim.Source, version Version) File {
	var (
		file     File
		strategy []string
		begun    bool
	)
	physical := source.Lines()
	for next := 0; next < len(physical) && file.Rest == 0; {
		line := join(physical, next, version)
		next += len(line.breaks) + 1
		switch keyword, rest := Directive(line.text); keyword {
		case "redcode":
			if begun {
				file.Rest = line.number
				continue
			}
			file.Lines, file.Backslashes, begun = nil, nil, true
		case "name":
			file.Name = strings.TrimLeft(rest, asciiSpace)
		case "author":
			file.Author = strings.TrimLeft(rest, asciiSpace)
		case "strategy":
			strategy = append(strategy, strings.TrimFunc(rest, isSpace))
		case "assert":
			condition := scan(line.text, len(line.text)-len(rest), line.place)
			file.Lines = append(file.Lines, Line{Place: line.place(span(line.text, isSpace)), Tokens: condition, Assert: true})
		default:
			if tokens := scan(line.text, 0, line.place); len(tokens) > 0 {
				file.Lines = append(file.Lines, Line{Place: tokens[0].Place, Tokens: tokens})
			}
		}
		file.Backslashes = append(file.Backslashes, line.disputed...)
	}
	file.Header = sim.Header{
		Name:    strings.TrimFunc(file.Name, isSpace),
		Author:  strings.TrimFunc(file.Author, isSpace),
		Comment: strings.Join(strategy, "\n"),
	}
	return file
}

const asciiSpace = " \t\v\f"

// Directive gives the word, in lower case, that begins a comment on a line of its
// own, and the text after it.
func Directive(line string) (keyword, rest string) {
	comment, isComment := strings.CutPrefix(strings.TrimLeftFunc(line, isSpace), ";")
	if !isComment {
		return "", ""
	}
	gap := span(comment, isSpace)
	end := gap + span(comment[gap:], isWordPart)
	keyword = strings.ToLower(comment[gap:end])
	if keyword == "redcode" && gap > 0 {
		return "", ""
	}
	return keyword, comment[end:]
}

// matters reports whether a line is more than space and remarks.
func matters(line string) bool {
	switch keyword, _ := Directive(line); keyword {
	case "redcode", "name", "author", "assert":
		return true
	}
	code, _, _ := strings.Cut(line, ";")
	return strings.TrimFunc(code, isSpace) != ""
}

// A joinedLine is a line of the file with those that a backslash ties to it.
type joinedLine struct {
	text   string
	number int   // of the first line
	breaks []int // where each further line begins in text
	// disputed are the backslashes on which the versions differ.
	disputed []Place
}

// join reads the line at an index. In the old version, a backslash continues
// even a comment.
func join(physical []string, index int, version Version) joinedLine {
	line := joinedLine{number: index + 1}
	var text strings.Builder
	for inComment := false; ; {
		piece, _, _ := strings.Cut(physical[index], "\x00")
		index++
		inComment = inComment || strings.Contains(piece, ";")
		continued := strings.HasSuffix(piece, `\`)
		if continued && inComment && index < len(physical) && matters(physical[index]) {
			line.disputed = append(line.disputed, Place{int32(index), int32(len(piece))})
		}
		continued = continued && (!inComment || version == Old)
		if continued {
			piece = piece[:len(piece)-1]
		}
		text.WriteString(piece)
		if !continued || index == len(physical) {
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
