package parts

import (
	"regexp"
	"slices"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// A line is one line of Redcode, cut up but not yet understood.
type line struct {
	number  int
	typed   string // with its line end
	text    string // the same, with plain spaces
	labels  []string
	keyword string // an opcode or a pseudo-opcode, in upper case
	// The keyword begins at text[keywordAt], and what follows it is text[restAt:restEnd].
	keywordAt, restAt, restEnd int
	comment                    string
	// isSpaced says that a space follows the semicolon.
	isSpaced bool
}

var (
	wholeLine   = regexp.MustCompile(`[^\r\n]*(?:\r\n|\r|\n|$)`)
	leadingName = regexp.MustCompile(`^\s*([A-Za-z_]\w*)(\s*:)?`)
	anyWord     = regexp.MustCompile(`\w+|[=!<>]=|&&|\|\||\S`)
	// After an opcode: a modifier, and then one or two of (separator, mode, space, expression).
	operandList = regexp.MustCompile(`^(?:\s*\.\s*(\w+))?` +
		`(\s*)([#$@<>*{}]?)(\s*)([^,]+?)` +
		`(?:(\s*,\s*)([#$@<>*{}]?)(\s*)([^,]+))?$`)
)

func cutLines(source sim.Source) []line {
	var lines []line
	for i, typed := range wholeLine.FindAllString(source.Text, -1) {
		lines = append(lines, cutLine(i+1, typed))
	}
	return lines
}

func cutLine(number int, typed string) line {
	const blanks = " \t\r\n\x1a" // with the Ctrl-Z that ends a DOS file
	l := line{number: number, typed: typed, text: text.ASCIISpaces(typed)}
	code, _, _ := strings.Cut(l.text, ";")
	code = strings.TrimRight(code, blanks)
	l.restEnd = len(code)
	_, comment, _ := strings.Cut(typed, ";")
	comment = text.Line(strings.TrimRight(comment, blanks))
	l.comment, l.isSpaced = strings.TrimSpace(comment), strings.HasPrefix(comment, " ")
	for l.keyword == "" {
		match := leadingName.FindStringSubmatchIndex(code[l.restAt:])
		if match == nil {
			break
		}
		name := code[l.restAt+match[2] : l.restAt+match[3]]
		if word := strings.ToUpper(name); isKeyword(word) {
			l.keyword, l.keywordAt = word, l.restAt+match[2]
		} else {
			l.labels = append(l.labels, name)
		}
		l.restAt += match[1]
	}
	return l
}

func (l line) rest() string { return strings.TrimSpace(l.text[l.restAt:l.restEnd]) }

// spacedDirective matches what is no prose even after "; ": pMARS reads such an assert too.
var spacedDirective = regexp.MustCompile(`^(?i:freeze$|thaw$|assert .*[=<>])`)

// directive splits a line that is only a comment into its first word, in lower case, and the rest.
func (l line) directive() (word, rest string) {
	if l.restEnd > 0 || l.comment == "" || l.isSpaced && !spacedDirective.MatchString(l.comment) {
		return "", "" // "; use a gate" is prose
	}
	word = strings.Fields(l.comment)[0]
	return strings.ToLower(word), strings.TrimSpace(l.comment[len(word):])
}

// codeLines leaves out what lies above ;redcode, and below END or a second ;redcode.
func codeLines(lines []line) []line {
	isRedcode := func(l line) bool {
		word, _ := l.directive()
		return strings.HasPrefix(word, "redcode")
	}
	lines = lines[slices.IndexFunc(lines, isRedcode)+1:]
	if end := slices.IndexFunc(lines, func(l line) bool { return l.keyword == "END" || isRedcode(l) }); end >= 0 {
		return lines[:end+1]
	}
	return lines
}

func isKeyword(word string) bool {
	return isOpcode(word) || slices.Contains([]string{"EQU", "FOR", "ROF", "ORG", "END", "PIN"}, word)
}

func isOpcode(word string) bool {
	for op := range redcode.Opcodes {
		if op.String() == word {
			return true
		}
	}
	return false
}

// An instruction is a line's opcode and operands as they are spelt.
type instruction struct {
	opcode, modifier string
	operands         [2]operand
}

type operand struct {
	separator, mode, space, text string
	words                        []string // of text
}

// cutInstruction fills in the operand that the line leaves out, if any.
func cutInstruction(l line) (instruction, bool) {
	m := operandList.FindStringSubmatch(l.text[l.restAt:l.restEnd])
	if m == nil || strings.HasPrefix(m[5], ".") {
		return instruction{}, false
	}
	a := operand{m[2], m[3], m[4], m[5], cutWords(m[5])}
	b := operand{m[6], m[7], m[8], m[9], cutWords(m[9])}
	if b.text == "" {
		b = operand{separator: ", ", text: "0", words: []string{"0"}}
		switch l.keyword {
		case "DAT":
			b.mode = "#"
			a.separator, b.separator = b.separator, a.separator
			a, b = b, a
		case "JMP", "SPL", "NOP":
		default:
			return instruction{}, false
		}
	}
	return instruction{l.text[l.keywordAt:l.restAt], m[1], [2]operand{a, b}}, true
}

// cutWords splits an expression into names, numbers and signs.
func cutWords(expression string) []string { return anyWord.FindAllString(expression, -1) }

func isName(word string) bool {
	letter := word[0] | ('a' - 'A')
	return word[0] == '_' || letter >= 'a' && letter <= 'z'
}
