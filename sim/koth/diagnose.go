package koth

import (
	"slices"
	"strings"
	"unicode"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
)

const (
	lineForm         = "a line reads: [label] opcode A B"
	looksLikeRedcode = "this looks like Redcode: try -rules nano, tiny, 94nop, 94, 88 or lp"
)

// diagnose says why a line is neither an instruction nor labels.
func (asm *assembler) diagnose(words []word) *sim.Error {
	if at := slices.IndexFunc(words, isOpcode); at >= 0 {
		op, operands := words[at], words[at+1:]
		if len(operands) > 2 {
			return asm.errorAt(operands[2], "%s takes two operands, not %d", op.text, len(operands)).WithFix(lineForm)
		}
		return asm.errorAt(op, "%s takes two operands, not %d", op.text, len(operands)).WithFix("write 0 for an operand that is not used")
	}
	for _, w := range words {
		if fix := otherGame(w.text); fix != "" {
			return asm.errorAt(w, "%q is not part of koth", w.text).WithFix("%s", fix)
		}
	}
	guess := words[max(0, len(words)-3)]
	if !isName(guess.text) {
		return asm.errorAt(guess, "expected an opcode, found %q", guess.text).WithFix(lineForm)
	}
	var known []string
	for op := range Opcode(Opcodes) {
		known = append(known, op.String())
	}
	fault := asm.errorAt(guess, "unknown opcode %q", guess.text)
	if closest := text.Closest(guess.text, known); closest != "" {
		return fault.WithFix("the nearest is %s", closest)
	}
	return fault.WithFix("the opcodes are %s", strings.Join(known, ", "))
}

// otherGame gives advice if a word belongs to another game's source.
func otherGame(text string) string {
	name, _, modified := strings.Cut(strings.ToLower(text), ".")
	switch name {
	case "spl", "djn", "jmn", "seq", "slt", "mul", "div", "mod", "nop", "ldp", "stp", "org", "end", "equ", "for", "rof":
		return looksLikeRedcode
	}
	switch strings.ToLower(text) {
	case ".name", ".comment", "live", "zjmp", "sti", "ldi", "fork", "lfork":
		return "this looks like a 42 champion: try -rules vm42"
	}
	if modified && isOpcode(word{text: name}) {
		return looksLikeRedcode
	}
	return ""
}

// isName reports whether text is spelt as people spell labels.
func isName(text string) bool {
	for i, r := range text {
		if r != '_' && !unicode.IsLetter(r) && (i == 0 || !unicode.IsDigit(r)) {
			return false
		}
	}
	return text != ""
}
