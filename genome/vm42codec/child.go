package vm42codec

import (
	"math/rand/v2"
	"slices"

	"github.com/evolve/evolve/sim/vm42/isa"
)

// A child is a parent's genes while an operator edits them.
type child struct {
	*codec
	r      *rand.Rand
	parent string
	genes  []gene
}

// The registers that idioms use. Champions keep their number in the first, and
// most leave the last at 0.
const (
	numberRegister = 1
	zeroRegister   = isa.Registers
)

type argument struct {
	kind  isa.Kind
	value int32
	link  link
}

func register(n int32) argument { return argument{kind: isa.Register, value: n} }
func direct(n int32) argument   { return argument{kind: isa.Direct, value: n} }

func newGene(op isa.Opcode, args ...argument) gene {
	g := gene{Instruction: isa.Instruction{Op: op}, source: donorSource}
	for n, arg := range args {
		g.Kinds[n], g.Args[n], g.links[n] = arg.kind, arg.value, arg.link
	}
	return g
}

func (k *child) insert(place int, genes ...gene) { k.genes = slices.Insert(k.genes, place, genes...) }

// anyPlace is where to insert: before a gene, or at the end.
func (k *child) anyPlace() int { return k.r.IntN(len(k.genes) + 1) }

// address is that of a place, before any edit.
func (k *child) address(place int) int {
	if place == len(k.genes) {
		return len(k.parent)
	}
	return int(k.genes[place].at)
}

// anyBlock draws the bounds of a block out of some genes, most often a short one.
func (k *child) anyBlock(genes int) (begin, end int) {
	begin = k.r.IntN(genes)
	return begin, min(genes, begin+1+k.r.IntN(1<<k.r.IntN(6)))
}

// anyArgument draws one of the arguments that are wanted. The gene is nil if there is none.
func (k *child) anyArgument(wanted func(g *gene, n int) bool) (chosen *gene, argument int) {
	count := 0
	for i := range k.genes {
		for n, kind := range k.genes[i].Kinds {
			if kind != isa.Absent && wanted(&k.genes[i], n) {
				count++
				if k.r.IntN(count) == 0 {
					chosen, argument = &k.genes[i], n
				}
			}
		}
	}
	return chosen, argument
}

// anyStep is not 0, and as likely to be of any order of magnitude up to 64.
func (k *child) anyStep() int { return (1 + k.r.IntN(1<<k.r.IntN(7))) * (2*k.r.IntN(2) - 1) }

func (k *child) anyRegister() int32 {
	if k.r.IntN(2) == 0 {
		return pick(k.r, []int32{numberRegister, numberRegister, 2, 3, zeroRegister})
	}
	return 1 + k.r.Int32N(isa.Registers)
}

// anyWord favours what makes a good bomb: nothing, a jump on the spot, a run of
// slow opcodes, or the opcode of a live just before whatever follows.
func (k *child) anyWord() int32 {
	return pick(k.r, []int32{0, 0, 1, -1, 0x09000000, 0x0f0f0f0f, 0x0e0e0e0e, int32(k.anyStep()), int32(k.r.Uint32())})
}

// anyEntry points at a gene that is within reach of an address, if there is one.
func (k *child) anyEntry(kind isa.Kind, from int) argument {
	for tries := min(8, len(k.genes)); tries > 0; tries-- {
		if to := int(pick(k.r, k.genes).at); max(to-from, from-to) < isa.IndexMod {
			return argument{kind, int32(to - from), link{inside, parentSource, int16(to)}}
		}
	}
	return argument{kind: kind}
}

// anyTarget points outside the code if it can, and half the time as far as it reaches.
func (k *child) anyTarget(kind isa.Kind, from int) argument {
	distance := reach - k.r.IntN(1<<(4+5*k.r.IntN(2)))
	if behind := from-distance < 0; behind && (from+distance < len(k.parent) || k.r.IntN(2) == 0) {
		distance = -distance
	}
	return argument{kind, int32(distance), linkTo(parentSource, from+distance, len(k.parent))}
}

// anyAddress suits an opcode: jumps go to code, and stores mostly do not.
func (k *child) anyAddress(op isa.Opcode, kind isa.Kind, from int) argument {
	switch {
	case op == isa.Lfork:
		// An opponent begins half the arena away, and signs its lives first.
		to := isa.MemorySize/2 + k.r.IntN(2)*k.r.IntN(isa.MaxCode)
		return argument{kind, int32(to - from), link{outside, parentSource, int16(to)}}
	case (op == isa.St || op == isa.Sti) && k.r.IntN(8) != 0:
		return k.anyTarget(kind, from)
	}
	return k.anyEntry(kind, from)
}

func (k *child) anyGene(at int) gene {
	g := newGene(pick(k.r, k.opcodes))
	for n := range g.Op.Arity() {
		for !g.Op.Allows(n, g.Kinds[n]) {
			g.Kinds[n] = isa.Register + isa.Kind(k.r.IntN(3))
		}
		switch {
		case g.Kinds[n] == isa.Register:
			g.Args[n] = k.anyRegister()
		case g.isAddress(n):
			address := k.anyAddress(g.Op, g.Kinds[n], at)
			g.Args[n], g.links[n] = address.value, address.link
		case g.Op.Width(isa.Direct) == 4:
			g.Args[n] = k.anyWord()
		}
	}
	return g
}

// makeRoom deletes genes of the parent that repeat the opcode before them,
// until the child fits or none is left.
func (k *child) makeRoom() {
	size := 0
	for i := range k.genes {
		size += k.genes[i].size()
	}
	if size <= k.length {
		return
	}
	// They come from one neighbourhood, so that one part suffers and not all.
	for i, tries := k.r.IntN(len(k.genes)), len(k.genes); size > k.length && tries > 0; tries-- {
		i %= len(k.genes)
		if i > 0 && k.genes[i].source == parentSource && k.genes[i].Op == k.genes[i-1].Op {
			size -= k.genes[i].size()
			k.genes = slices.Delete(k.genes, i, i+1)
		} else {
			i++
		}
	}
}
