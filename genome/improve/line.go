package improve

import (
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
)

// A typedLine is an instruction as it was typed, cut so that one word can change and
// the rest stay.
type typedLine struct {
	head     string // the indent and any labels
	opcode   string
	operands []typedOperand
	tail     string // any comment
	// sole says that it was typed with one of Redcode's two operands.
	sole bool
}

type typedOperand struct{ before, mode, value string }

// cutLine gives false for a line that does not spell an instruction of so many operands itself.
func (d *dialect) cutLine(line string, comments commentSyntax, in instruction) (typedLine, bool) {
	code, _ := comments.cut(line)
	plain := text.ASCIISpaces(code)
	at := d.opcode.FindStringSubmatchIndex(plain)
	if at == nil {
		return typedLine{}, false
	}
	typed, done := typedLine{head: code[:at[2]], opcode: code[at[2]:at[3]]}, at[3]
	for _, span := range d.operand.FindAllStringIndex(plain[done:], -1) {
		begin, end := at[3]+span[0], at[3]+span[1]
		o := typedOperand{before: code[done:begin], value: code[begin:end]}
		if strings.IndexByte(d.modes, o.value[0]) >= 0 {
			o.mode, o.value = o.value[:1], o.value[1:]
		}
		typed.operands, done = append(typed.operands, o), end
	}
	typed.tail = line[done:]
	typed.sole = d.macros && len(typed.operands) == 1
	if typed.sole {
		sole := typed.operands[0]
		typed.operands = []typedOperand{sole, {d.separator, "", "0"}}
		if strings.HasPrefix(in.opcode, "dat") {
			typed.operands = []typedOperand{{sole.before, "#", "0"}, {d.separator, sole.mode, sole.value}}
		}
	}
	return typed, len(typed.operands) == len(in.operands)
}

func (t typedLine) String() string {
	words := []string{t.head, t.opcode}
	if t.sole && len(t.operands) == 2 {
		opcode, _, _ := strings.Cut(strings.ToLower(t.opcode), ".")
		switch a, b := t.operands[0], t.operands[1]; {
		case opcode == "dat" && a.mode+a.value == "#0":
			t.operands = []typedOperand{{a.before, b.mode, b.value}}
		case (opcode == "jmp" || opcode == "spl" || opcode == "nop") && b.mode+b.value == "0":
			t.operands = t.operands[:1]
		}
	}
	for i, o := range t.operands {
		if i == 0 && o.before == "" { // as in "mov#1, 2"
			o.before = " "
		}
		words = append(words, o.before, o.mode, o.value)
	}
	return strings.Join(words, "") + t.tail
}

// blank gives a line in the same style, with no label or comment, for a new instruction.
func (t typedLine) blank() typedLine {
	indent := strings.Map(func(r rune) rune {
		if r == '\t' {
			return r
		}
		return ' '
	}, t.head)
	return typedLine{head: indent, opcode: t.opcode, operands: t.operands}
}

// respell changes a line that says was, to say want. It is given the labels by address.
func (d *dialect) respell(t typedLine, was, want instruction, labels map[int]string) typedLine {
	t.operands = slices.Clone(t.operands[:min(len(t.operands), len(want.operands))])
	if was.opcode != want.opcode {
		t.setOpcode(want.opcode)
	}
	for i, o := range want.operands {
		if i == len(t.operands) {
			t.operands = append(t.operands, typedOperand{before: d.separator})
		}
		isNew := i >= len(was.operands)
		if isNew || was.operands[i].mode != o.mode {
			t.operands[i].mode = o.mode
		}
		if isNew || was.operands[i].value != o.value {
			t.operands[i].value = strconv.Itoa(o.value)
			if label := labels[want.address+o.value]; label != "" && o.relative && o.value != 0 {
				t.operands[i].value = d.labelSign + label
			}
		}
	}
	return t
}

// setOpcode keeps the letter case, and the column of operands that were lined up with spaces.
func (t *typedLine) setOpcode(opcode string) {
	if t.opcode == strings.ToUpper(t.opcode) {
		opcode = strings.ToUpper(opcode)
	}
	if len(t.operands) > 0 && strings.HasPrefix(t.operands[0].before, "  ") {
		t.operands[0].before = strings.Repeat(" ", max(len(t.opcode)+len(t.operands[0].before)-len(opcode), 1))
	}
	t.opcode = opcode
}
