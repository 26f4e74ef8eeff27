package koth

import (
	"strings"
	"unicode"
)

// A word is a run of text between separators, and its place in the source.
type word struct {
	text         string
	line, column int
}

// splitWords cuts a line at white space and commas, after dropping its comment.
// A colon ends a word and stays part of it. A mode set apart from its number is
// joined to it.
func splitWords(text string, line int) []word {
	text, _, _ = strings.Cut(text, ";")
	text, _, _ = strings.Cut(text, "//")
	var words []word
	begin, column, beginColumn := nowhere, 0, 0
	endWord := func(end int) {
		if begin == nowhere {
			return
		}
		next := word{text[begin:end], line, beginColumn}
		if last := len(words) - 1; last >= 0 && (isMode(words[last].text) || next.text == ":" && !words[last].hasColon()) {
			words[last].text += next.text
		} else {
			words = append(words, next)
		}
		begin = nowhere
	}
	for i, r := range text {
		column++
		if r == ',' || unicode.IsSpace(r) {
			endWord(i)
			continue
		}
		if begin == nowhere {
			begin, beginColumn = i, column
		}
		if r == ':' {
			endWord(i + 1)
		}
	}
	endWord(len(text))
	return words
}

func isMode(text string) bool { return text == Immediate.String() || text == Indirect.String() }

func (w word) hasColon() bool { return strings.HasSuffix(w.text, ":") }

// opcode reads the word as an opcode, under any name that the controller knows.
func (w word) opcode() (Opcode, bool) {
	switch strings.ToUpper(w.text) {
	case "DAT", "DATA":
		return DAT, true
	case "MOV", "MOVE", "CPY", "COPY":
		return MOV, true
	case "ADD":
		return ADD, true
	case "SUB", "SUBTRACT":
		return SUB, true
	case "JMP", "JUMP":
		return JMP, true
	case "JMZ":
		return JMZ, true
	case "CMP", "COMPARE", "SNE":
		return CMP, true
	}
	return 0, false
}
