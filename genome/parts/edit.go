package parts

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/sim/redcode"
)

// An edit is how one instruction differs from its part's. A field of 0 changes nothing.
type edit struct {
	// line is that of the part, and turn counts how often FOR blocks have come to it before.
	line, turn int
	// Each of these is one more than the redcode value.
	opcode, modifier int
	modes            [2]int
	// An operand's number is added to its expression, or stands in its place if replaces is 1.
	numbers, replaces [2]int
}

const allModes = "$#@<>*{}" // in the order of redcode.Mode

func (e *edit) fields() [10]*int {
	return [...]*int{
		&e.line, &e.turn, &e.opcode, &e.modifier,
		&e.modes[0], &e.modes[1], &e.numbers[0], &e.numbers[1], &e.replaces[0], &e.replaces[1],
	}
}

func (e *edit) isValid() bool {
	return min(e.opcode, e.modifier, e.modes[0], e.modes[1]) >= 0 && e.opcode <= int(redcode.Opcodes) &&
		e.modifier <= int(redcode.Modifiers) && max(e.modes[0], e.modes[1]) <= len(allModes)
}

func (n *node) editIndex(line, turn int) int {
	return slices.IndexFunc(n.edits, func(e edit) bool { return e.line == line && e.turn == turn })
}

// editAt finds an instruction's edit, or adds one that changes nothing.
func (n *node) editAt(line, turn int) *edit {
	at := n.editIndex(line, turn)
	if at < 0 {
		at, n.edits = len(n.edits), append(n.edits, edit{line: line, turn: turn})
	}
	return &n.edits[at]
}

// apply gives the changed instruction, in the letter case of the original.
func (e *edit) apply(in instruction) instruction {
	spell := strings.ToLower
	if in.opcode == strings.ToUpper(in.opcode) {
		spell = strings.ToUpper
	}
	if e.opcode > 0 {
		in.opcode = spell(redcode.Opcode(e.opcode - 1).String())
	}
	if e.modifier > 0 {
		in.modifier = spell(redcode.Modifier(e.modifier - 1).String())
	}
	for side := range in.operands {
		o := &in.operands[side]
		if mode := e.modes[side]; mode > 0 {
			o.mode = allModes[mode-1 : mode]
		}
		if e.replaces[side] != 0 {
			o.text = strconv.Itoa(e.numbers[side])
			o.words = []string{o.text}
		} else if e.numbers[side] != 0 {
			o.add(e.numbers[side])
		}
	}
	return in
}

func (o *operand) add(number int) {
	if old, err := strconv.Atoi(o.text); err == nil {
		o.text = strconv.Itoa(old + number)
		o.words = []string{o.text}
		return
	}
	term := strconv.Itoa(number)
	if number > 0 {
		term = "+" + term
	}
	// pMARS 0.9.2 would read a-b*c+1 as a-(b*c+1).
	if strings.ContainsAny(o.text, "*/%=<>&|") {
		o.text, o.words = "("+o.text+")", slices.Concat([]string{"("}, o.words, []string{")"})
	}
	o.text, o.words = o.text+term, append(slices.Clip(o.words), term)
}

func (e *edit) drawMode(r *rand.Rand, side int, choices string) {
	e.modes[side] = 1 + strings.IndexByte(allModes, choices[r.IntN(len(choices))])
}

// mutate makes one more change to the statement's instruction.
func (e *edit) mutate(r *rand.Rand, s *statement, rules redcode.Rules) {
	const opcode, modifier, mode, shift, near, far, undo = 0, 1, 2, 3, 4, 5, 6
	odds := draw.Weights{opcode: 2, modifier: 2, mode: 8, shift: 3, near: 2, far: 3, undo: 1}
	opcodes := []redcode.Opcode{
		redcode.MOV, redcode.MOV, redcode.MOV, redcode.SPL, redcode.SPL, redcode.DJN, redcode.DJN,
		redcode.JMP, redcode.JMZ, redcode.JMN, redcode.ADD, redcode.SUB, redcode.DAT,
	}
	modes := allModes
	if rules.ICWS88 {
		odds[modifier], modes = 0, "$#@<"
	} else {
		opcodes = append(opcodes, redcode.MUL, redcode.SNE, redcode.SEQ)
	}
	switch side := r.IntN(2); odds.Pick(r) {
	case opcode:
		e.opcode = 1 + int(draw.OneOf(r, opcodes...))
	case modifier:
		e.modifier = 1 + r.IntN(int(redcode.Modifiers))
	case mode:
		if s.modes != nil && r.IntN(4) > 0 {
			modes = s.modes[side]
		}
		e.drawMode(r, side, modes)
	case shift:
		e.numbers[side] += draw.Signed(r, draw.Count(r, 8))
	case near:
		e.replaces[side], e.numbers[side] = 1, draw.Between(r, -6, 6)
	case far:
		e.replaces[side], e.numbers[side] = 1, draw.Between(r, -rules.CoreSize/2, rules.CoreSize/2)
	case undo:
		*e = edit{line: e.line, turn: e.turn}
	}
}
