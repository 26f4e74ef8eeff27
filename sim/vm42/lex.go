package vm42

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/evolve/evolve/sim"
)

type tokenKind int

// The kinds of token, in the order of the groups of tokenPattern.
const (
	blank tokenKind = iota // or a comment
	lineEnd
	comma
	quoted
	directive
	labelDefinition
	labelUse
	number
	word
	unknown
	fileEnd
)

// tokenPattern prefers its earlier groups, so "r1:" and "12:" define labels.
var tokenPattern = regexp.MustCompile(`^(?:([ \t]+|[#;].*)|(\n)|(,)|("[^"]*")|(\.[a-z]+)|` +
	`([a-z0-9_]+:)|(%?:[a-z0-9_]+)|(%?-?[0-9]+)|([a-z0-9_]+))`)

type token struct {
	kind         tokenKind
	text         string
	line, column int
}

func (t token) String() string {
	switch t.kind {
	case lineEnd:
		return "the end of the line"
	case fileEnd:
		return "the end of the file"
	case quoted:
		return "a string"
	}
	// Escapes show what would not be seen, such as a pasted no-break space.
	return "'" + strings.Trim(strconv.Quote(t.text), `"`) + "'"
}

// A lexer reads source a token at a time.
type lexer struct {
	source sim.Source
	token  token // the current one
	rest   string
	// line and column are those of rest.
	line, column int
}

func newLexer(source sim.Source) lexer {
	l := lexer{source: source, rest: strings.Join(source.Lines(), "\n") + "\n", line: 1, column: 1}
	l.rest = strings.TrimPrefix(l.rest, "\ufeff")
	l.advance()
	return l
}

// advance moves to the next token, and gives the one that was current.
func (l *lexer) advance() token {
	previous := l.token
	for l.token = l.scan(); l.token.kind == blank; {
		l.token = l.scan()
	}
	return previous
}

func (l *lexer) scan() token {
	t := token{kind: fileEnd, line: l.line, column: l.column}
	if l.rest == "" {
		return t
	}
	_, size := utf8.DecodeRuneInString(l.rest)
	t.kind = unknown
	if groups := tokenPattern.FindStringSubmatchIndex(l.rest); groups != nil {
		for t.kind, size = blank, groups[1]; groups[2+2*t.kind] < 0; {
			t.kind++
		}
	}
	t.text, l.rest = l.rest[:size], l.rest[size:]
	l.line += strings.Count(t.text, "\n")
	if last := strings.LastIndexByte(t.text, '\n'); last >= 0 {
		l.column = 1 + utf8.RuneCountInString(t.text[last+1:])
	} else {
		l.column += utf8.RuneCountInString(t.text)
	}
	return t
}

func (l *lexer) errorAt(t token, format string, args ...any) *sim.Error {
	return l.source.Errorf(t.line, t.column, format, args...)
}

// unexpected is the error for a current token that is not what is wanted.
func (l *lexer) unexpected(wanted string) *sim.Error {
	t := l.token
	fault := l.errorAt(t, "expected %s, but found %s", wanted, t)
	switch {
	case t.text == `"`:
		return l.errorAt(t, "this string has no closing quotation mark")
	case t.text == "\x00":
		return l.source.Errorf(0, 0, "this is neither source nor a .cor file, which begins % x", magic)
	case t.kind == unknown && t.text != strings.ToLower(t.text):
		return fault.WithFix("instructions, registers and labels are written in lower case")
	case t.kind == unknown && strings.ContainsAny(t.text, "+-*/("), t.kind == number && t.text[0] == '-':
		return fault.WithFix("an argument is one number or one label: there is no arithmetic, and no + sign")
	case t.text == "%":
		return fault.WithFix("a direct is written %%12 or %%:label, in lower case and with no space or + sign")
	case t.kind == word && t.text[0] == 'x' && t.text != "xor":
		return fault.WithFix("numbers are written in decimal")
	}
	return fault
}
