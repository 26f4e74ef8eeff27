// Package text keeps what users wrote harmless on a terminal, and guesses what
// they meant to type.
package text

import (
	"strings"
	"unicode"

	"github.com/agnivade/levenshtein"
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

// Nearest is the first of the known words that takes the fewest edits to reach
// from word, whatever its letter case.
func Nearest(word string, known []string) string {
	word = strings.ToLower(Clip(word, 64))
	nearest, fewest := "", 0
	for _, candidate := range known {
		edits := levenshtein.ComputeDistance(word, strings.ToLower(candidate))
		if nearest == "" || edits < fewest {
			nearest, fewest = candidate, edits
		}
	}
	return nearest
}
