package vm42codec

import "github.com/evolve/evolve/sim/vm42/isa"

// A source is the code in whose addresses a gene's own and its links are given.
type source uint8

const (
	parentSource source = iota
	donorSource         // a mate, a fragment, or a new idiom
)

// A gene is an instruction, or one byte that is none.
type gene struct {
	isa.Instruction
	raw    bool // Op is just a byte
	source source
	// at and span are the bytes that it stands for there. A new gene has none.
	at, span int16
	links    [3]link
}

// A link is what an argument points at. It takes the place of the argument's value.
type link struct {
	kind   linkKind
	source source
	target int16
}

type linkKind uint8

const (
	unlinked linkKind = iota
	inside            // the target is a byte of the source
	outside           // the target is a place in the arena, counted from the champion's start
)

func (g *gene) size() int {
	if g.raw {
		return 1
	}
	return g.Size()
}

// far says that an argument reaches the whole arena.
func (g *gene) far(argument int) bool {
	return g.Op == isa.Lfork || g.Op == isa.Lld || g.Op == isa.Lldi && g.Kinds[argument] == isa.Direct
}

// isAddress holds for an indirect, and for the first direct that counts from the pc.
func (g *gene) isAddress(argument int) bool {
	if g.Kinds[argument] != isa.Direct {
		return g.Kinds[argument] == isa.Indirect
	}
	return g.Op.Width(isa.Direct) == 2 && (argument == 0 || g.Kinds[argument-1] != isa.Direct)
}

// addend is the constant that the machine adds to an address: the 1 of "sti r1, %:l, %1".
func (g *gene) addend(argument int) int {
	if argument < 2 && g.Kinds[argument] == isa.Direct && g.Kinds[argument+1] == isa.Direct {
		return int(g.Args[argument+1])
	}
	return 0
}

// distance is how far from the gene an address points.
func (g *gene) distance(argument int) int {
	if g.far(argument) {
		return (int(g.Args[argument]) + g.addend(argument)) % isa.MemorySize
	}
	return (int(g.Args[argument]) + g.addend(argument)) % isa.IndexMod
}

// linkTo points at an address, of code that has a size.
func linkTo(from source, target, size int) link {
	if target >= 0 && target < size {
		return link{inside, from, int16(target)}
	}
	return link{outside, from, int16(target)}
}

// read takes code apart.
func read(code string, from source) []gene {
	const spare = 24 // for what an edit inserts
	genes := make([]gene, 0, len(code)/4+spare)
	for at := 0; at < len(code); {
		in, ok := isa.Parse(code[at:])
		g := gene{Instruction: in, raw: !ok, source: from, at: int16(at)}
		if g.raw {
			g.Instruction = isa.Instruction{Op: isa.Opcode(code[at])}
		}
		for n := range g.links {
			if g.isAddress(n) {
				g.links[n] = linkTo(from, at+g.distance(n), len(code))
			}
		}
		g.span = int16(g.size())
		genes = append(genes, g)
		at += int(g.span)
	}
	return genes
}

// moves has, for each byte of each source, 1 + its new address, or 0 if it is gone.
type moves [2][isa.MaxCode + 1]int16

func findMoves(genes []gene, parentSize int) (moved moves, size int) {
	for i := range genes {
		g := &genes[i]
		length := g.size()
		for k := range int(g.span) {
			moved[g.source][int(g.at)+k] = int16(1 + size + min(k, length-1))
		}
		size += length
	}
	following := int16(1 + size)
	for at := parentSize - 1; at >= 0; at-- {
		if moved[parentSource][at] == 0 {
			moved[parentSource][at] = following
		}
		following = moved[parentSource][at]
	}
	return moved, size
}

// write puts genes together. An argument keeps its value if its link is out of
// reach, or points at a part of a donor that was left behind.
func write(genes []gene, parentSize int) string {
	moved, size := findMoves(genes, parentSize)
	code := make([]byte, 0, size)
	for _, g := range genes {
		for n, l := range g.links {
			target := int(l.target)
			if l.kind == inside {
				target = int(moved[l.source][target]) - 1
			}
			if l.kind == unlinked || l.kind == inside && target < 0 {
				continue
			}
			distance := target - len(code)
			if distance != g.distance(n) && (g.far(n) || max(distance, -distance) < isa.IndexMod) {
				g.Args[n] = int32(distance - g.addend(n))
			}
		}
		if g.raw {
			code = append(code, byte(g.Op))
		} else {
			code = g.Append(code)
		}
	}
	return string(code)
}
