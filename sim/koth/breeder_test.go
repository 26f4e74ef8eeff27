package koth

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// A breeder makes warriors to test on, apart from the product's own codec.
type breeder struct {
	*rand.Rand
	t     testing.TB
	game  *Game
	stock []*Warrior
}

func newBreeder(t testing.TB, game *Game, seed uint64) *breeder {
	stock := assembleFiles(t, official(t), append(warriorFiles(t, hillFolder), warriorFiles(t, evolvedFolder)...)...)
	for _, program := range oddLoops() {
		stock = append(stock, assemble(t, official(t), lines(program)))
	}
	return &breeder{rand.New(rand.NewPCG(seed, 0)), t, game, stock}
}

// oddLoops have what the kernel must get right and good warriors seldom do.
func oddLoops() []string {
	return []string{
		// Sums that grow and come round again, and copies of copies.
		"top add step sum / sum add 0 5 / jmp top 0 / step dat 0 12",
		"top add step sum / sum sub step 7 / mov step @sum / jmp top 0 / step dat 0 -20",
		"top add step cp / cp mov 4 7 / jmp top 0 / step dat 3 3",
		"top mov @ptr tmp / mov tmp @ptr / add step ptr / jmp top 0 / ptr dat 9 30 / step dat 5 7 / tmp dat 0 0",
		// Counted loops: one that ends in death, and one that ends by wrapping.
		"top sub one n / jmz end n / mov one @n / jmp top 0 / one dat 0 1 / n dat 0 200 / end dat 0 0",
		"top add big n / cmp n big / jmp 2 0 / jmp top 0 / mov 0 1 / big dat 16777216 50331648 / n dat 16777216 50331648",
		// Code that moves, and a jump that does.
		"mov 0 2 / mov 0 2",
		"top add step go / mov back @go / go jmp @0 20 / step dat 0 9 / back jmp #0 0",
		"top add step go / add step put / put mov back #12 / go jmp #12 0 / step dat 11 11 / back jmp #0 0",
		// Bombs that are not lethal, so the enemy runs them.
		"top add step ptr / ptr mov back 3 / jmp top 0 / step dat 0 1 / back jmp #0 0",
	}
}

func (b *breeder) any() *Warrior {
	switch b.IntN(5) {
	case 0:
		return b.random()
	case 1:
		return b.mutant(0)
	}
	return b.mutant(1 + b.IntN(4))
}

// starts draws up to `batch` starts, or all of them if that is 0. About half are
// next to an earlier one, and so often its twin, or repeat it.
func (b *breeder) starts(count, batch int) []int {
	if batch == 0 {
		return b.Perm(count)
	}
	starts := make([]int, 1+b.IntN(batch))
	for i := range starts {
		starts[i] = b.IntN(count)
		if i > 0 && b.IntN(2) == 0 {
			starts[i] = (starts[b.IntN(i)] + count + b.IntN(3) - 1) % count
		}
	}
	return starts
}

// random is junk that ends in a jump back, so that it has a chance to live.
func (b *breeder) random() *Warrior {
	lines := make([]Instruction, 1+b.IntN(1+b.IntN(12)))
	for i := range lines {
		lines[i] = b.instruction(len(lines))
	}
	return b.build(append(lines, Instruction{JMP, Immediate, Relative, int32(b.IntN(1 + b.IntN(len(lines)))), b.field(1)}))
}

func (b *breeder) mutant(mutations int) *Warrior {
	lines := slices.Clone(b.stock[b.IntN(len(b.stock))].instructions)
	for range mutations {
		// The loop of a long warrior is at its end.
		at, fresh := len(lines)-1-b.IntN(min(len(lines), 12)), b.instruction(len(lines))
		switch line := &lines[at]; b.IntN(7) {
		case 0:
			line.Op = fresh.Op
		case 1:
			line.AMode = fresh.AMode
		case 2:
			line.BMode = fresh.BMode
		case 3:
			line.A = fresh.A
		case 4:
			line.B = fresh.B
		case 5:
			*line = fresh
		default:
			lines = insertLine(lines, at, fresh)
		}
	}
	return b.build(lines)
}

// insertLine keeps the references between the other lines.
func insertLine(lines []Instruction, at int, line Instruction) []Instruction {
	shifted := func(index int) int {
		if index >= at && index < len(lines) {
			return index + 1
		}
		return index
	}
	mend := func(from int, mode Mode, field int32) int32 {
		if mode == Immediate {
			return int32(shifted(int(field)))
		}
		return int32(shifted(from+int(field)) - shifted(from))
	}
	for i, in := range lines {
		if in.Op != DAT {
			lines[i].A, lines[i].B = mend(i, in.AMode, in.A), mend(i, in.BMode, in.B)
		}
	}
	return slices.Insert(lines, at, line)
}

func (b *breeder) instruction(lines int) Instruction {
	opcodes := [...]Opcode{MOV, MOV, MOV, ADD, ADD, SUB, JMP, JMZ, CMP, DAT}
	return Instruction{opcodes[b.IntN(len(opcodes))], Mode(b.IntN(Modes)), Mode(b.IntN(Modes)), b.field(lines), b.field(lines)}
}

func (b *breeder) field(lines int) int32 {
	size := b.game.rules.CoreSize
	switch b.IntN(10) {
	case 0:
		return 0
	case 1, 2:
		return int32(b.IntN(2*size) - size)
	case 3:
		return [...]int32{int32(size), int32(size / 2), 1 << 30, 1 << 24, math.MinInt32, math.MaxInt32}[b.IntN(6)]
	}
	reach := min(lines, 8)
	return int32(b.IntN(2*reach+1) - reach)
}

func (b *breeder) build(lines []Instruction) *Warrior {
	warrior, err := b.game.NewWarrior(lines[max(0, len(lines)-b.game.rules.Length):])
	if err != nil {
		b.t.Fatal(err)
	}
	return warrior
}
