// Package lex reads Redcode source into lines of tokens, and reports faults at
// their places.
//
// A token is a word, a run of digits, or one other character. Operators of two
// characters stay two tokens, because pMARS lets space stand between them.
// Comments may be in any encoding, since only ASCII has a meaning.
package lex

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Kind classes a token.
type Kind uint8

// The kinds of token.
const (
	Sign   Kind = iota // any one character that is not part of the others
	Word               // a letter or _, then letters, digits and _
	Number             // decimal digits
)

// A Place is a line and a column of the source, both counted from 1.
type Place struct {
	Line, Column int32
}

// A Token is the smallest piece of a line.
type Token struct {
	Text string
	Place
	Kind Kind
	// Attached says that no space stands before it.
	Attached bool
	// Final says that the line ends, or a comment begins, right after it.
	Final bool
	// Constant is the predefined name that a number has replaced, if any.
	Constant string
}

// Is reports whether the token is that keyword, in any letter case.
func (t Token) Is(keyword string) bool {
	return len(t.Text) == len(keyword) && strings.EqualFold(t.Text, keyword)
}

// Starts reports whether the first of the tokens is spelt as text.
func Starts(tokens []Token, text string) bool {
	return len(tokens) > 0 && tokens[0].Text == text
}

// AppendValue appends the tokens that spell a value at a place.
func AppendValue(tokens []Token, value int, at Place) []Token {
	if value < 0 {
		tokens = append(tokens, Token{Text: "-", Place: at})
		value = -value
	}
	return append(tokens, Token{Text: strconv.Itoa(value), Place: at, Kind: Number})
}

// endOfFile is the Ctrl-Z with which DOS editors end a file.
const endOfFile = 0x1a

// scan splits text into tokens from the byte at begin up to any comment.
func scan(text string, begin int, place func(offset int) Place) []Token {
	var tokens []Token
	attached := false
	for begin < len(text) && text[begin] != ';' {
		kind, size := Sign, 0
		switch first, width := utf8.DecodeRuneInString(text[begin:]); {
		case isSpace(first):
			begin, attached = begin+width, false
			continue
		case isDigit(first):
			kind, size = Number, span(text[begin:], isDigit)
		case isWordPart(first):
			kind, size = Word, span(text[begin:], isWordPart)
		default:
			size = width
		}
		tokens = append(tokens, Token{Text: text[begin : begin+size], Place: place(begin), Kind: kind, Attached: attached})
		begin, attached = begin+size, true
	}
	if attached {
		tokens[len(tokens)-1].Final = true
	}
	return tokens
}

// span is the length of the longest prefix of text whose characters belong.
func span(text string, belongs func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text, belongs))
}

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == endOfFile }
func isDigit(r rune) bool { return '0' <= r && r <= '9' }
func isWordPart(r rune) bool {
	return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || r == '_' || isDigit(r)
}
