// Package text keeps what users wrote harmless on a terminal, and guesses what
// they meant to type.
package text

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line makes s one printable line: white space becomes a space, and control
// characters and bytes that are not UTF-8 become U+FFFD.
func Line(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return ' '
		}
		return printable(r)
	}, s)
}

// Block is like [Line], but keeps line ends and tabs.
func Block(s string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return r
		}
		return printable(r)
	}, strings.ReplaceAll(s, "\r\n", "\n"))
}

func printable(r rune) rune {
	if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
		return unicode.ReplacementChar
	}
	return r
}

// Clip shortens s to at most width characters, the last of them an ellipsis.
func Clip(s string, width int) string {
	if runes := []rune(s); len(runes) > width {
		return string(runes[:width-1]) + "…"
	}
	return s
}

// IsWideSpace reports a space outside ASCII, such as the no-break one.
func IsWideSpace(r rune) bool { return r > unicode.MaxASCII && unicode.IsSpace(r) }

// ASCIISpaces replaces a no-break or other special space with a plain one for each of its
// bytes. A pattern's \s then matches it, and an index in the result holds in s too.
func ASCIISpaces(s string) string {
	if !strings.ContainsFunc(s, IsWideSpace) {
		return s
	}
	plain := []byte(s)
	for at, r := range s {
		if IsWideSpace(r) {
			copy(plain[at:], strings.Repeat(" ", utf8.RuneLen(r)))
		}
	}
	return string(plain)
}

// Counted puts a number before a noun whose plural ends in s: "1 core", "1,200 cores".
func Counted(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return Count(number) + " " + noun
}
