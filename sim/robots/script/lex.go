package script

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
)

type position struct{ line, column int }

type tokenKind uint8

const (
	endToken tokenKind = iota
	nameToken
	numberToken
	stringToken
	fixedToken // a keyword or a sign
)

type token struct {
	position
	kind    tokenKind
	text    string // a keyword's English, a string's content
	written string
	number  float64
}

func (t token) String() string {
	switch t.kind {
	case endToken:
		return "the end of the file"
	case stringToken:
		return "a string"
	}
	return fmt.Sprintf("%q", text.Clip(t.written, 40))
}

// A lexer hands out tokens one at a time, so that a script past a limit is
// refused without reading the rest. It panics with a *sim.Error.
type lexer struct {
	source   sim.Source
	lines    []string
	rest     string // of the current line
	at       position
	warnings []*sim.Error
}

func newLexer(source sim.Source) lexer {
	lines := source.Lines()
	return lexer{source: source, lines: lines, rest: lines[0], at: position{1, 1}}
}

func (l *lexer) errorAt(at position, format string, args ...any) *sim.Error {
	return l.source.Errorf(at.line, at.column, format, args...)
}

func (l *lexer) notUTF8() *sim.Error {
	return l.errorAt(l.at, "this is not UTF-8 text").WithFix("save the script as UTF-8")
}

func (l *lexer) warnAt(at position, format string, args ...any) {
	const most = 10
	if len(l.warnings) < most {
		l.warnings = append(l.warnings, l.errorAt(at, format, args...))
	}
}

func (l *lexer) take(bytes int) string {
	taken := l.rest[:bytes]
	l.rest = l.rest[bytes:]
	l.at.column += utf8.RuneCountInString(taken)
	return taken
}

func (l *lexer) takeWhile(belongs func(rune) bool) string {
	return l.take(len(l.rest) - len(strings.TrimLeftFunc(l.rest, belongs)))
}

// skipBlanks passes white space and comments, and reports whether a token follows.
func (l *lexer) skipBlanks() bool {
	for {
		l.takeWhile(unicode.IsSpace)
		if l.rest != "" && l.rest[0] != '#' && !strings.HasPrefix(l.rest, "//") {
			return true
		}
		if l.at.line == len(l.lines) {
			return false
		}
		l.rest, l.at = l.lines[l.at.line], position{l.at.line + 1, 1}
	}
}

func (l *lexer) next() token {
	if !l.skipBlanks() {
		return token{position: l.at}
	}
	first, _ := utf8.DecodeRuneInString(l.rest)
	switch {
	case startsName(first):
		return l.word()
	case isDigit(first), first == '.' && len(l.rest) > 1 && isDigit(rune(l.rest[1])):
		return l.number()
	case first == '"':
		return l.quoted()
	}
	return l.sign(first)
}

func isDigit(r rune) bool       { return r >= '0' && r <= '9' }
func startsName(r rune) bool    { return r == '_' || unicode.IsLetter(r) }
func continuesName(r rune) bool { return startsName(r) || isDigit(r) || unicode.IsMark(r) }

// isName reports whether the lexer would read s as a name, and leave it as it is.
func isName(s string) bool {
	first, _ := utf8.DecodeRuneInString(s)
	return startsName(first) && strings.TrimLeftFunc(s, continuesName) == "" &&
		norm.NFC.IsNormalString(s) && keywords[strings.ToLower(s)] == ""
}

func (l *lexer) word() token {
	at := l.at
	// Some editors save é as e and an accent.
	word := norm.NFC.String(l.takeWhile(continuesName))
	if next, width := utf8.DecodeRuneInString(l.rest); next == utf8.RuneError && width > 0 {
		panic(l.notUTF8()) // an accent in an older encoding: name that, and not half a word
	}
	if english, ok := keywords[strings.ToLower(word)]; ok {
		return token{position: at, kind: fixedToken, text: english, written: word}
	}
	return token{position: at, kind: nameToken, text: word, written: word}
}

func (l *lexer) number() token {
	at := l.at
	written := l.takeWhile(func(r rune) bool { return r == '.' || continuesName(r) })
	if strings.Trim(written, "0123456789.") != "" || strings.Count(written, ".") > 1 {
		panic(l.errorAt(at, "%q is not a number", text.Clip(written, 40)).WithFix("write numbers like 12 or 0.5"))
	}
	number, err := strconv.ParseFloat(written, 64)
	if err != nil {
		panic(l.errorAt(at, "this number is too large"))
	}
	return token{position: at, kind: numberToken, number: number, written: written}
}

func (l *lexer) quoted() token {
	var content []byte
	for i := 1; i < len(l.rest); i++ {
		if l.rest[i] == '"' {
			found := token{position: l.at, kind: stringToken, text: text.Line(string(content))}
			if len(found.text) > MaxStringBytes {
				panic(l.errorAt(l.at, "this string is over the limit of 1,000 bytes"))
			}
			l.take(i + 1)
			return found
		}
		if strings.HasPrefix(l.rest[i:], `\"`) || strings.HasPrefix(l.rest[i:], `\\`) {
			i++
		}
		content = append(content, l.rest[i])
	}
	panic(l.errorAt(l.at, "this string has no closing quote on its line"))
}

func (l *lexer) sign(first rune) token {
	at := l.at
	switch pair := l.rest[:min(2, len(l.rest))]; pair {
	case "!=", "<=", ">=":
		return token{position: at, kind: fixedToken, text: pair, written: l.take(2)}
	case "==", "&&", "||":
		l.warnAt(at, "%s is read as %s, which is how the game writes it", pair, pair[:1])
		return token{position: at, kind: fixedToken, text: pair[:1], written: l.take(2)}
	case "/*":
		panic(l.errorAt(at, "there are no block comments").WithFix("start each line of a comment with //"))
	}
	switch {
	case strings.ContainsRune("(){},;+-*/<>=&|", first):
		sign := l.take(1)
		return token{position: at, kind: fixedToken, text: sign, written: sign}
	case first == utf8.RuneError, first == 0:
		panic(l.notUTF8())
	case unicode.Is(unicode.Quotation_Mark, first):
		panic(l.errorAt(at, "unexpected %c", first).WithFix(`put strings between straight double quotes: "text"`))
	case first == '!':
		panic(l.errorAt(at, "there is no ! operator").WithFix("compare with 0: is_tile_empty(1, 0) = 0"))
	}
	panic(l.errorAt(at, "unexpected character %q", first))
}
