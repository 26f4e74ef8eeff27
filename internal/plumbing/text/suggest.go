package text

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Closest is the known word that was most likely meant by word, whatever its
// letter case. It is empty if none is close.
func Closest(word string, known []string) string {
	word = strings.ToLower(Clip(word, 64))
	closest, fewest := "", 0
	for _, candidate := range known {
		lower := strings.ToLower(candidate)
		edits := levenshtein.ComputeDistance(word, lower)
		if isClose(word, lower, edits) && (closest == "" || edits < fewest) {
			closest, fewest = candidate, edits
		}
	}
	return closest
}

// isClose allows a slip in every three letters, two letters swapped, or a word cut short.
func isClose(word, candidate string, edits int) bool {
	typed, meant := []rune(word), []rune(candidate)
	switch {
	case 3*edits <= max(len(typed), len(meant)):
		return true
	case len(typed) >= 3 && strings.HasPrefix(candidate, word):
		return true
	}
	slices.Sort(typed)
	slices.Sort(meant)
	return edits == 2 && slices.Equal(typed, meant)
}

// DidYouMean offers the [Closest] word: "did you mean export?". It is empty if none is close.
func DidYouMean(word string, known []string) string {
	if closest := Closest(word, known); closest != "" {
		return "did you mean " + closest + "?"
	}
	return ""
}

// DidYouMeanQuoted is [DidYouMean] for a name that may hold spaces.
func DidYouMeanQuoted(word string, known []string) string {
	if closest := Closest(word, known); closest != "" {
		return fmt.Sprintf("did you mean %q?", closest)
	}
	return ""
}

// WithHint joins a message and a hint that may be empty.
func WithHint(message, hint string) string {
	if hint == "" {
		return message
	}
	return message + ": " + hint
}
