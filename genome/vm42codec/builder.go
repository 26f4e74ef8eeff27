package vm42codec

import (
	"encoding/binary"
	"slices"

	"github.com/evolve/evolve/sim/vm42/isa"
)

const (
	reach              = isa.IndexMod - 1
	stSize, jumpSize   = 5, 3
	liveSize, wordSize = 5, 4
)

// A label names an address. The number tells those of one name apart.
type label struct {
	name   string
	number int
}

// A builder writes code from its first byte to its last. Addresses count from the champion's start.
// As in an assembler, a label that lies ahead has the address that the pass before gave it.
type builder struct {
	labels map[label]int
	origin int
	code   []byte
}

func indirect(n int) argument { return argument{kind: isa.Indirect, value: int32(n)} }

// elsewhere begins code that will lie at another address.
func (b *builder) elsewhere(origin int) *builder { return &builder{labels: b.labels, origin: origin} }

func (b *builder) here() int                      { return b.origin + len(b.code) }
func (b *builder) mark(name string, number int)   { b.labels[label{name, number}] = b.here() }
func (b *builder) at(name string, number int) int { return b.labels[label{name, number}] }

func (b *builder) add(op isa.Opcode, args ...argument) {
	g := newGene(op, args...)
	b.code = g.Append(b.code)
}

func (b *builder) live()                    { b.add(isa.Live, direct(0)) }
func (b *builder) load(value, into int32)   { b.add(isa.Ld, direct(value), register(into)) }
func (b *builder) store(from int32, at int) { b.add(isa.St, register(from), indirect(at-b.here())) }
func (b *builder) jump(target int)          { b.add(isa.Zjmp, direct(int32(target-b.here()))) }

// clear also sets the carry, without which a jump is not taken.
func (b *builder) clear(n int32) { b.add(isa.Xor, register(n), register(n), register(n)) }

// fork lives first, so that both processes outlast the wait.
func (b *builder) fork(op isa.Opcode, target int) {
	b.live()
	b.add(op, direct(int32(target-b.here())))
}

// words cuts the code up as registers hold it.
func (b *builder) words() (words []int32) {
	for bytes := range slices.Chunk(b.code, wordSize) {
		var word [wordSize]byte
		copy(word[:], bytes)
		words = append(words, int32(binary.BigEndian.Uint32(word[:])))
	}
	return words
}
