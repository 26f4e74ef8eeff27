package vm42

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/evolve/evolve/sim/vm42/internal/referee"
	"github.com/evolve/evolve/sim/vm42/isa"
)

// remarkOnConstants says of each ld whose number is really code what it spells. It finds out by running the
// champion alone. Any other large number is given as bytes.
func remarkOnConstants(code string, statements []statement) {
	uses := sync.OnceValue(func() map[int]*constantUse { return followConstants(code) })
	for i := range statements {
		s := &statements[i]
		if s.raw || !loadsConstant(&s.Instruction) {
			continue
		}
		if use := uses()[s.address]; use != nil {
			s.remark = fmt.Sprintf("spells %s, at %d", strings.Join(use.pieces, " and "), use.address)
		} else if value := s.Args[0]; value > math.MaxUint16 || value < -math.MaxUint16 {
			word := binary.BigEndian.AppendUint32(nil, uint32(value))
			s.remark = fmt.Sprintf("the bytes % x", word)
			if in, ok := isa.Parse(string(word)); ok && in.Valid() {
				s.remark += fmt.Sprintf(", which begin with %q", spell(&in))
			}
		}
	}
}

func loadsConstant(in *isa.Instruction) bool {
	return (in.Op == isa.Ld || in.Op == isa.Lld) && in.Kinds[0] == isa.Direct && in.Args[0] != 0
}

// A constantUse is the code that a constant was part of, once it had been stored.
type constantUse struct {
	address int // of the first such instruction, from the champion's start
	pieces  []string
}

// A constantFollower follows each constant from its ld, through a register and a store, to where it runs.
// It knows a constant by 1 + the address of the ld, and other values as 0.
type constantFollower struct {
	machine   *plain
	registers map[int32][isa.Registers]int // by process
	memory    [isa.MemorySize]int
	uses      map[int]*constantUse // by the address of the ld
}

func followConstants(code string) map[int]*constantUse {
	const cycles = 5000 // time for a few forks, and for a chain of outposts after them
	m := newRecorded([]referee.Seat{{Number: 1, Code: code}}, referee.Limits{MaxProcesses: maxProcesses})
	f := constantFollower{machine: m, registers: map[int32][isa.Registers]int{}, uses: map[int]*constantUse{}}
	m.recorder.see = f.follow
	for m.cycle < cycles && m.Ending == referee.Running {
		m.playCycle()
	}
	return f.uses
}

func (f *constantFollower) follow(ran execution, wrote []int) {
	in, registers := &ran.in, f.registers[ran.id]
	if !in.Valid() {
		return
	}
	f.noteUses(ran)
	switch last := in.Op.Arity() - 1; {
	case in.Op == isa.Fork || in.Op == isa.Lfork:
		f.registers[f.machine.lastID] = registers
	case len(wrote) > 0:
		for _, address := range wrote {
			f.memory[address] = registers[in.Args[0]-1]
		}
	case in.Op == isa.St:
		registers[in.Args[1]-1] = registers[in.Args[0]-1]
	case last > 0: // every other instruction of two or three arguments sets the last
		registers[in.Args[last]-1] = 0
		if loadsConstant(in) && f.isAsLoaded(ran) {
			registers[in.Args[last]-1] = 1 + int(ran.pc)
		}
	}
	f.registers[ran.id] = registers
}

func (f *constantFollower) isAsLoaded(ran execution) bool {
	code := f.machine.Seats[0].Code
	return strings.HasPrefix(code[min(int(ran.pc), len(code)):], string(ran.in.Append(nil)))
}

// noteUses adds an instruction to the uses of the constants that gave it some bytes.
func (f *constantFollower) noteUses(ran execution) {
	const mostPieces = 3 // that four bytes can be in at once
	size := int32(ran.in.Size())
	from := func(offset int32) int { return f.memory[wrap(ran.pc+offset)] }
	for begin, end := int32(0), int32(0); begin < size; begin = end {
		for end < size && from(end) == from(begin) {
			end++
		}
		if from(begin) == 0 {
			continue
		}
		piece := fmt.Sprintf("%s%q", nameOfPiece(begin == 0, end == size), spell(&ran.in))
		use := f.uses[from(begin)-1]
		if use == nil {
			use = &constantUse{address: int(ran.pc)}
			f.uses[from(begin)-1] = use
		}
		if len(use.pieces) < mostPieces && !slices.Contains(use.pieces, piece) {
			use.pieces = append(use.pieces, piece)
		}
	}
}

func nameOfPiece(isFirst, isLast bool) string {
	switch {
	case isFirst && isLast:
		return ""
	case isFirst:
		return "the start of "
	case isLast:
		return "the end of "
	}
	return "the middle of "
}
