package koth

import (
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
)

// A statement is an instruction whose operands are still text.
type statement struct {
	op   Opcode
	a, b word
}

type assembler struct {
	source     sim.Source
	statements []statement
	labels     map[string]int // the line that each names, from 0
	warnings   []*sim.Error
	// saysRedcode is set by a ;redcode line, which is the likely cause of any fault after it.
	saysRedcode bool
}

// Assemble reads the controller's source, and also comments, several labels on
// a line, a label on a line of its own and a colon after a label.
func (g *Game) Assemble(source sim.Source, _ sim.Use) (sim.Warrior, []*sim.Error, error) {
	asm := assembler{source: source, labels: map[string]int{}}
	instructions, fault := asm.assemble(g.rules.Length)
	if fault != nil {
		if asm.saysRedcode {
			fault = fault.WithFix(looksLikeRedcode)
		}
		return nil, nil, fault
	}
	warrior, err := g.NewWarrior(instructions)
	if err != nil {
		return nil, nil, source.Errorf(0, 0, "%v", err)
	}
	return warrior, asm.warnings, nil
}

func (asm *assembler) assemble(maxLength int) (instructions []Instruction, fault *sim.Error) {
	if fault = asm.read(maxLength); fault != nil {
		return nil, fault
	}
	for line, s := range asm.statements {
		in := Instruction{Op: s.op}
		if in.AMode, in.A, fault = asm.operand(s.a, line); fault != nil {
			return nil, fault
		}
		if in.BMode, in.B, fault = asm.operand(s.b, line); fault != nil {
			return nil, fault
		}
		instructions = append(instructions, in)
	}
	return instructions, nil
}

// read collects the statements and labels.
func (asm *assembler) read(maxLength int) *sim.Error {
	if strings.ContainsRune(asm.source.Text, 0) {
		return asm.source.Errorf(0, 0, "this is a binary file, not koth source")
	}
	lines := asm.source.Lines()
	if len(lines) > sim.MaxLines+1 {
		return asm.source.Errorf(0, 0, "the file is over the limit of 100,000 lines")
	}
	for i, line := range lines {
		if !asm.saysRedcode && strings.HasPrefix(strings.ToLower(line), ";redcode") {
			asm.saysRedcode = true
			asm.warnings = append(asm.warnings, asm.source.Errorf(i+1, 1, "this is read as koth, not as Redcode").WithFix(looksLikeRedcode))
		}
		words := splitWords(line, i+1)
		if len(words) > 0 && strings.HasPrefix(words[0].text, "#") {
			return asm.errorAt(words[0], "a line cannot start with #").WithFix("a comment starts with ; or //")
		}
		labels, instruction := splitLabels(words)
		if len(instruction) == 0 && !onlyLabels(words) {
			return asm.diagnose(words)
		}
		for _, label := range labels {
			asm.define(label)
		}
		if len(instruction) == 0 {
			continue
		}
		if len(asm.statements) == maxLength {
			return asm.errorAt(instruction[0], "the warrior is over the limit of %d lines", maxLength)
		}
		op, _ := instruction[0].opcode()
		asm.statements = append(asm.statements, statement{op, instruction[1], instruction[2]})
	}
	if len(asm.statements) == 0 {
		return asm.source.Errorf(0, 0, "there are no instructions").WithFix(lineForm)
	}
	return nil
}

// splitLabels finds the instruction from the end of the line, as the controller
// does, so that a label may be spelt like an opcode or a number.
func splitLabels(words []word) (labels, instruction []word) {
	at := len(words) - 3
	if at < 0 {
		return words, nil
	}
	if _, ok := words[at].opcode(); !ok {
		return words, nil
	}
	// An opcode among several labels is more likely two instructions on a line.
	if at > 1 && slices.ContainsFunc(words[:at], isOpcode) {
		return words, nil
	}
	return words[:at], words[at:]
}

func isOpcode(w word) bool {
	_, ok := w.opcode()
	return ok
}

// onlyLabels tells a line of labels from a faulty instruction: all but the last
// must have a colon.
func onlyLabels(words []word) bool {
	for i, w := range words {
		if !w.hasColon() && (i < len(words)-1 || isOpcode(w) || !isName(w.text)) {
			return false
		}
	}
	return true
}

func (asm *assembler) define(label word) {
	const mostWarnings = 10
	name := strings.ToLower(strings.TrimSuffix(label.text, ":"))
	if _, defined := asm.labels[name]; !defined {
		asm.labels[name] = len(asm.statements)
	} else if len(asm.warnings) < mostWarnings {
		asm.warnings = append(asm.warnings, asm.errorAt(label, "label %q is defined again, and the first one counts", name))
	}
}

// operand evaluates a word of the given line of the warrior.
func (asm *assembler) operand(w word, line int) (Mode, int32, *sim.Error) {
	mode := Relative
	for _, prefixed := range [...]Mode{Immediate, Indirect} {
		if strings.HasPrefix(w.text, prefixed.String()) {
			mode = prefixed
		}
	}
	value := w.text[len(mode.String()):]
	if target, ok := asm.labels[strings.ToLower(value)]; ok && value != "" {
		if mode != Immediate {
			target -= line
		}
		return mode, int32(target), nil
	}
	number, err := strconv.ParseInt(value, 10, 32)
	switch {
	case err == nil:
		return mode, int32(number), nil
	case errors.Is(err, strconv.ErrRange):
		return 0, 0, asm.errorAt(w, "%s does not fit in 32 bits", value).WithFix("a number runs from -2147483648 to 2147483647")
	case value == "":
		return 0, 0, asm.errorAt(w, "%s needs a number or a label after it", w.text)
	case strings.ContainsAny(value[:1], "$*<>{}"):
		return 0, 0, asm.errorAt(w, "koth has no mode %s, only #X, X and @X", value[:1]).WithFix(looksLikeRedcode)
	case !isName(value):
		return 0, 0, asm.errorAt(w, "%q is not a whole number or a label", value).WithFix("an operand is one decimal number or one label, with no arithmetic")
	}
	fault := asm.errorAt(w, "label %q is not defined", value)
	if nearest := text.Closest(value, slices.Sorted(maps.Keys(asm.labels))); nearest != "" {
		fault = fault.WithFix("the nearest label is %q", nearest)
	}
	return 0, 0, fault
}

func (asm *assembler) errorAt(w word, format string, args ...any) *sim.Error {
	return asm.source.Errorf(w.line, w.column, format, args...)
}
