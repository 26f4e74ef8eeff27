package parts

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/evolve/evolve/sim/redcode"
)

// An assembler works out a design's instructions from its rows, which is many times quicker than
// writing source for the game to assemble. It gives up on all that the game might refuse, warn
// of, or read in another way, and leaves that to the source.
type assembler struct {
	// The expression in hand is of this part, in this turn of its FOR blocks, and for this address.
	in      *instance
	counter *counter
	address int

	nesting      int // of the constants being worked out
	work         int // no less than the writer would have spent
	hasGivenUp   bool
	instructions []redcode.Instruction
}

const (
	// mostNested bounds the constants within constants, and the parentheses and signs in each.
	// Together they stay within [sim.MaxNesting].
	mostNested = 10
	// speltByteWork is the most that one byte of a formula costs the writer, which spells it
	// again for each constant around it, with up to 6 bytes for one.
	speltByteWork = byteWork * mostNested * 6
)

// A template is a statement's instruction, as the assembler needs it.
type template struct {
	operation
	modes    [2]int // as in an [edit]
	operands [2]*formula
}

// newTemplate gives nil for an instruction that only the game can read.
func newTemplate(in *instruction, line, coreSize int) *template {
	t := &template{operation: operation{numberOf(in.opcode, redcode.Opcodes), numberOf(in.modifier, redcode.Modifiers)}}
	if t.opcode == 0 || t.modifier == 0 && in.modifier != "" {
		return nil
	}
	for side, o := range in.operands {
		var err error
		if t.operands[side], err = compile(o.text, line, coreSize); err != nil {
			return nil
		}
		t.modes[side] = 1 + strings.Index(allModes, in.mode(side))
	}
	return t
}

// assemble gives the program that the design's source would, or nil if it gives up.
func (b *builder) assemble() *redcode.Warrior {
	blocks, a := b.layOut(), &b.assembler
	// The game's arithmetic has 64 bits on every machine.
	*a = assembler{work: b.work, hasGivenUp: b.fault != nil || strconv.IntSize < 64, instructions: a.instructions[:0]}
	var empty redcode.Instruction
	if b.codec.rules.ICWS88 {
		empty.AMode, empty.BMode = redcode.Immediate, redcode.Immediate
	}
	for _, in := range b.instances {
		a.checkLabels(in.labels)
	}
	for _, block := range blocks {
		for range block.gap {
			a.instructions = append(a.instructions, empty)
		}
		for _, r := range block.rows {
			a.instructions = append(a.instructions, a.instruction(r))
		}
		if block.jumpsToEngine {
			distance := a.addressOf(b.root.held[engineSlot], startName) - len(a.instructions)
			jump := redcode.Instruction{Op: redcode.JMP, Modifier: redcode.ModB, A: redcode.Reduce(distance, b.codec.rules.CoreSize)}
			a.instructions = append(a.instructions, jump)
		}
	}
	start := a.addressOf(b.starter(), startName)
	if a.hasGivenUp {
		return nil
	}
	program, _ := b.codec.game.NewWarrior(a.instructions, start) // the source's fault says more
	return program
}

// checkLabels gives up on a label that a FOR block defines twice.
func (a *assembler) checkLabels(labels []label) {
	for i := 0; i < len(labels) && !a.hasGivenUp; i++ {
		a.work += i
		for _, earlier := range labels[:i] {
			a.hasGivenUp = a.hasGivenUp || earlier.name == labels[i].name || a.work > mostBuildWork
		}
	}
}

func (a *assembler) instruction(r *row) redcode.Instruction {
	t, rules := r.template(), &r.owner.codec.rules
	if t == nil {
		a.hasGivenUp = true
		return redcode.Instruction{}
	}
	e := &edit{}
	if at := r.owner.editIndex(r.spot()); at >= 0 {
		e = &r.owner.edits[at]
	}
	a.in, a.counter, a.address = r.owner, r.counter, r.address
	operand := func(side int) (redcode.Mode, uint16) {
		number := e.numbers[side]
		if e.replaces[side] == 0 {
			number += a.evaluate(t.operands[side])
		}
		return redcode.Mode(cmp.Or(e.modes[side], t.modes[side]) - 1), redcode.Reduce(number, rules.CoreSize)
	}
	in := redcode.Instruction{Op: redcode.Opcode(cmp.Or(e.opcode, t.opcode) - 1)}
	in.AMode, in.A = operand(0)
	in.BMode, in.B = operand(1)
	in.Modifier = in.DefaultModifier()
	if modifier := cmp.Or(e.modifier, t.modifier); modifier > 0 {
		in.Modifier = redcode.Modifier(modifier - 1)
		a.hasGivenUp = a.hasGivenUp || rules.ICWS88
	}
	a.hasGivenUp = a.hasGivenUp || in.Op == redcode.LDP || in.Op == redcode.STP // which some hills forbid
	return in
}

func (a *assembler) evaluate(f *formula) int {
	if a.hasGivenUp = a.hasGivenUp || !f.isRedcode || a.nesting == mostNested; a.hasGivenUp {
		return 0
	}
	return f.value(a)
}

// valueOf is the value of what [instance.spellWord] writes.
func (a *assembler) valueOf(name string) int {
	if value, ok := a.counter.find(name); ok {
		return value
	}
	owner, own := a.in.owner(name)
	if owner == nil && name == nextName {
		owner, own = a.in.root.held[engineSlot], startName
	} else if owner == nil {
		value, ok := a.in.codec.ruleValue(name)
		a.hasGivenUp = a.hasGivenUp || !ok
		return value
	}
	switch index, isOwn := owner.part.names[own]; {
	case isOwn && index != isLabel:
		return a.constant(owner, index)
	case !isOwn && own == lengthName:
		return len(owner.rows)
	}
	return a.addressOf(owner, own) - a.address
}

func (a *assembler) constant(owner *instance, index int) int {
	c := &owner.part.constants[index]
	if c.isGene() {
		owner.uses[index].read = true
		return owner.values[index]
	}
	user, counter := a.in, a.counter
	a.in, a.counter, a.nesting = owner, nil, a.nesting+1
	value := a.evaluate(c.formula)
	a.in, a.counter, a.nesting = user, counter, a.nesting-1
	return value
}

func (a *assembler) addressOf(in *instance, name string) int {
	r := in.rowOf(name)
	if r == nil {
		a.hasGivenUp = true
		return 0
	}
	return r.address
}

func (a *assembler) fail(string) { a.hasGivenUp = true }

func (a *assembler) spend(bytes int) {
	a.work += speltByteWork * bytes
	a.hasGivenUp = a.hasGivenUp || a.work > mostBuildWork
}
