package parts

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/sim/redcode"
)

// A spot is where an instruction is in its part.
type spot struct {
	// line is that of the part, and turn counts how often FOR blocks have come to it before.
	line, turn int
	// added is 0 for the part's own instruction. Copies of it that evolution has added count
	// from -1 above it, and from 1 below it.
	added int
}

// An edit is how one instruction differs from its part's. A field of 0 changes nothing.
type edit struct {
	spot
	dropped int
	// Each of these is one more than the redcode value.
	opcode, modifier int
	modes            [2]int
	// An operand's number is added to its expression, or stands in its place if replaces is 1.
	numbers, replaces [2]int
}

const allModes = "$#@<>*{}" // in the order of redcode.Mode

// shortEdit is how many of the fields a genome of database format 3 has.
const shortEdit = 10

func (e *edit) fields() []*int {
	return []*int{
		&e.line, &e.turn, &e.opcode, &e.modifier,
		&e.modes[0], &e.modes[1], &e.numbers[0], &e.numbers[1], &e.replaces[0], &e.replaces[1], &e.added, &e.dropped,
	}
}

func (e *edit) isValid() bool {
	return min(e.opcode, e.modifier, e.modes[0], e.modes[1]) >= 0 && e.opcode <= int(redcode.Opcodes) &&
		e.modifier <= int(redcode.Modifiers) && max(e.modes[0], e.modes[1]) <= len(allModes) &&
		max(e.added, -e.added) <= mostAdded
}

func (n *node) editIndex(at spot) int {
	return slices.IndexFunc(n.edits, func(e edit) bool { return e.spot == at })
}

// editAt finds an instruction's edit, or adds one that changes nothing.
func (n *node) editAt(s spot) *edit {
	at := n.editIndex(s)
	if at < 0 {
		at, n.edits = len(n.edits), append(n.edits, edit{spot: s})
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

func (e *edit) replace(side, number int) { e.replaces[side], e.numbers[side] = 1, number }
