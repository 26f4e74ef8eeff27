package parts

import (
	"math/rand/v2"
	"slices"

	"github.com/evolve/evolve/genome/internal/draw"
	"github.com/evolve/evolve/sim/redcode"
)

// mostAdded bounds the lines that are added on one side of an instruction.
const mostAdded = 8

// editing makes the change that edits one instruction.
func editing(change func(r *rand.Rand, e *edit, t target, parent *design)) change {
	return func(r *rand.Rand, nodes []*node, parent, _ *design) bool {
		if len(parent.targets()) == 0 {
			return false
		}
		t := draw.OneOf(r, parent.targets()...)
		change(r, nodes[t.node].editAt(t.spot), t, parent)
		return true
	}
}

func (c *codec) modes() string {
	if c.rules.ICWS88 {
		return "$#@<"
	}
	return allModes
}

// editOpcode changes the opcode or the modifier, or undoes all changes.
func editOpcode(r *rand.Rand, e *edit, _ target, parent *design) {
	opcodes := []redcode.Opcode{
		redcode.MOV, redcode.MOV, redcode.MOV, redcode.SPL, redcode.SPL, redcode.DJN, redcode.DJN,
		redcode.JMP, redcode.JMZ, redcode.JMN, redcode.ADD, redcode.SUB, redcode.DAT,
	}
	isModern := !parent.codec.rules.ICWS88
	if isModern {
		opcodes = append(opcodes, redcode.MUL, redcode.DIV, redcode.SNE, redcode.SEQ)
	}
	switch choice := r.IntN(5); {
	case choice == 0:
		*e = edit{spot: e.spot}
	case choice < 3 && isModern:
		e.modifier = 1 + r.IntN(int(redcode.Modifiers))
	default:
		e.opcode = 1 + int(draw.OneOf(r, opcodes...))
	}
}

func editMode(r *rand.Rand, e *edit, t target, parent *design) {
	side, modes := r.IntN(2), parent.codec.modes()
	if t.modes != nil && r.IntN(4) > 0 {
		modes = t.modes[side]
	}
	e.drawMode(r, side, modes)
}

// editNumber moves an operand a little or replaces it, now and then with its mode.
func editNumber(r *rand.Rand, e *edit, _ target, parent *design) {
	side, half := r.IntN(2), parent.codec.rules.CoreSize/2
	switch r.IntN(8) {
	case 0, 1, 2:
		e.numbers[side] += draw.Signed(r, draw.Count(r, 8))
		return
	case 3:
		e.replace(side, draw.Between(r, -6, 6))
	default:
		e.replace(side, draw.Between(r, -half, half))
	}
	if r.IntN(3) == 0 {
		e.drawMode(r, side, parent.codec.modes())
	}
}

// editTarget gives an operand about the cell, or about the number, that another has.
func editTarget(r *rand.Rand, e *edit, t target, parent *design) {
	side := r.IntN(2)
	e.replace(side, parent.borrowedNumber(r, t.address))
	if r.IntN(2) == 0 {
		e.drawMode(r, side, parent.codec.modes())
	}
}

func (d *design) borrowedNumber(r *rand.Rand, address int) int {
	from, size := draw.OneOf(r, d.targets()...).address, d.codec.rules.CoreSize
	in := d.program.(*redcode.Warrior).Instructions()[from]
	number := int(draw.OneOf(r, in.A, in.B)) + draw.OneOf(r, 0, from-address) + draw.OneOf(r, 0, 0, 1, -1)
	return int(redcode.Reduce(number+size/2, size)) - size/2
}

// addLine puts a line next to an instruction: a copy of it, or a MOV that attacks far cells.
func addLine(r *rand.Rand, nodes []*node, parent, _ *design) bool {
	if len(parent.targets()) == 0 {
		return false
	}
	// A line that runs once at the start does least harm, so it is tried most often.
	t, direction := draw.OneOf(r, parent.targets()...), draw.Signed(r, 1)
	start := parent.program.(*redcode.Warrior).Start()
	if at := slices.IndexFunc(parent.targets(), func(t target) bool { return t.address == start }); at >= 0 && r.IntN(3) == 0 {
		t, direction = parent.targets()[at], -1
	}
	n, added := nodes[t.node], spot{line: t.line, turn: t.turn, added: direction}
	for ; n.editIndex(added) >= 0; added.added += direction {
		if added.added == direction*mostAdded {
			return false
		}
	}
	copied := *n.editAt(t.spot)
	e := n.editAt(added)
	*e, e.spot = copied, added
	if r.IntN(4) == 0 {
		return true
	}
	e.opcode, e.modifier = 1+int(redcode.MOV), 1+int(redcode.ModI)
	modes := [2]string{"$#<>{}<>{}", "$$<>{}"}
	if parent.codec.rules.ICWS88 {
		e.modifier, modes = 0, [2]string{"$<<", "$<"}
	}
	for side, half := 0, parent.codec.rules.CoreSize/2; side < 2; side++ {
		e.drawMode(r, side, modes[side])
		far := draw.Between(r, -half, half)
		e.replace(side, draw.OneOf(r, far, far, far, parent.borrowedNumber(r, t.address)))
	}
	return true
}

// dropLine takes an instruction out. Its labels go to the next.
func dropLine(r *rand.Rand, nodes []*node, parent, _ *design) bool {
	if len(parent.targets()) < 2 {
		return false
	}
	t := draw.OneOf(r, parent.targets()...)
	if n := nodes[t.node]; t.added != 0 {
		n.edits = slices.Delete(n.edits, n.editIndex(t.spot), n.editIndex(t.spot)+1)
	} else {
		*n.editAt(t.spot) = edit{spot: t.spot, dropped: 1}
	}
	return true
}
