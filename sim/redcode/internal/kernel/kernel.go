//go:build cgo && !purego

package kernel

/*
#cgo CFLAGS: -O2 -g0
#cgo noescape redcode_play
#cgo nocallback redcode_play
#cgo noescape redcode_watch
#cgo nocallback redcode_watch
#include <stdlib.h>
#include "kernel.h"
*/
import "C"

import (
	"context"
	"runtime"
	"unsafe"
)

// Settings are the rules that a battle depends on. The caller has checked them.
type Settings struct {
	Sides, CoreSize, Cycles, Processes, Length, PSpaceSize int
	// The limits are the core size where there are none.
	ReadLimit, WriteLimit int
	// KeepsFetchedImmediate hides the A-operand's work from an immediate B-operand.
	KeepsFetchedImmediate bool
}

// A PSpace is the memory that the sides keep from battle to battle.
type PSpace struct {
	// Cells has each side's cells in turn.
	Cells []uint16
	// Homes says whose cells each side uses, except for cell 0.
	Homes []uint8
	// IsRead forbids ending a tie early, since a later STP would be missed.
	IsRead bool
}

// A Kernel is the memory for one battle at a time.
type Kernel struct {
	machine *C.struct_machine
	core    []C.struct_cell
	sides   []side
	// handlers has one more than the handler of each word that has been loaded, and 0 for the others.
	handlers [1 << wordBits]C.uint16_t
}

// A side is where the machine keeps a warrior.
type side struct {
	program *C.struct_program
	cells   []C.struct_cell
}

const wordBits, bytesPerLine = 14, 6

// New sets up a kernel. Its memory is freed when it is collected.
func New(settings Settings) *Kernel {
	machine := C.redcode_new(C.struct_settings{
		sides:                   C.int32_t(settings.Sides),
		core_size:               C.int32_t(settings.CoreSize),
		cycles:                  C.int32_t(settings.Cycles),
		processes:               C.int32_t(settings.Processes),
		length:                  C.int32_t(settings.Length),
		pspace_size:             C.int32_t(settings.PSpaceSize),
		read_limit:              C.int32_t(settings.ReadLimit),
		write_limit:             C.int32_t(settings.WriteLimit),
		overtime:                Overtime,
		keeps_fetched_immediate: C.bool(settings.KeepsFetchedImmediate),
	})
	if machine == nil {
		panic("redcode: out of memory")
	}
	memory := C.redcode_core(machine)
	kernel := &Kernel{machine: machine, core: unsafe.Slice((*C.struct_cell)(memory), settings.CoreSize)}
	for index := range settings.Sides {
		program := C.redcode_program(machine, C.int(index))
		kernel.sides = append(kernel.sides, side{program, unsafe.Slice(program.cells, settings.Length)})
	}
	runtime.AddCleanup(kernel, func(memory unsafe.Pointer) { C.free(memory) }, memory)
	return kernel
}

// Load gives a side a warrior that is valid under the settings. Its code has the
// word, A and B of each instruction, in 2 little-endian bytes each.
// It is in Go, since a race loads a warrior for every battle, and a call to C costs more than the copy.
func (k *Kernel) Load(side int, code string, start int) {
	program, cells := k.sides[side].program, k.sides[side].cells[:len(code)/bytesPerLine]
	program.lines, program.start = C.int32_t(len(cells)), C.int32_t(start)
	for i := range cells {
		line, cell := code[i*bytesPerLine:][:bytesPerLine], &cells[i]
		word := littleEndian(line)
		if k.handlers[word] == 0 {
			k.handlers[word] = 1 + C.redcode_handler(k.machine, word)
		}
		cell.field[0], cell.field[1], cell.word, cell.handler = littleEndian(line[2:]), littleEndian(line[4:]), word, k.handlers[word]-1
	}
	runtime.KeepAlive(k)
}

func littleEndian(bytes string) C.uint16_t { return C.uint16_t(bytes[0]) | C.uint16_t(bytes[1])<<8 }

// Play plays the seatings in order, and sets endings[i] to how seatings[i] ended.
// Each must leave room for the warriors between its offsets and the core's end.
func (k *Kernel) Play(ctx context.Context, memory *PSpace, seatings []Seating, endings []Ending) error {
	endings = endings[:len(seatings)]
	for resume := false; len(seatings) > 0; resume = true {
		if err := ctx.Err(); err != nil {
			return err
		}
		done := C.redcode_play(k.machine,
			(*C.uint16_t)(&memory.Cells[0]), (*C.uint8_t)(&memory.Homes[0]), C.bool(memory.IsRead), C.bool(resume),
			(*C.struct_seating)(unsafe.Pointer(&seatings[0])), C.int(len(seatings)),
			(*C.struct_ending)(unsafe.Pointer(&endings[0])))
		seatings, endings = seatings[done:], endings[done:]
	}
	runtime.KeepAlive(k)
	return nil
}

// Watch runs the warrior of a kernel with one side, for [OpeningCycles] at most. It adds to the use of each cell.
func (k *Kernel) Watch(pspace []uint16, cycles int, uses []Use) Opening {
	defer runtime.KeepAlive(k)
	cycles, uses = min(cycles, OpeningCycles(len(k.core))), uses[:len(k.core)]
	seen := C.redcode_watch(k.machine, (*C.uint16_t)(&pspace[0]), C.int(cycles), (*C.uint8_t)(&uses[0]))
	return Opening{Cycles: int(seen.cycles), Peak: int(seen.peak), Reach: int(seen.reach), Processes: int(seen.processes)}
}

// Cell reads the core as the last battle left it, to compare with the plain interpreter's.
func (k *Kernel) Cell(address int) (word, a, b uint16) {
	defer runtime.KeepAlive(k)
	cell := k.core[address]
	return uint16(cell.word), uint16(cell.field[0]), uint16(cell.field[1])
}
