//go:build cgo && !purego

// Package kernel plays Redcode battles fast, with the plain interpreter's results.
//
// A cell is 8 bytes, so MOV.I is a load and a store. Addresses count back from
// the end of the core, from -size to -1. A sum of an address and a field then
// carries exactly when it has to wrap, which costs no branch and no comparison.
//
// There are no process queues, only a schedule: a row for each coming cycle,
// with the address that each side will run in it. Each side takes one process a
// cycle, so the current row is the head of both queues and the clock too. A side
// adds processes at its own tail, and is dead when the clock catches up with
// that. Rows never wrap round; now and then the live ones slide back.
//
// On x86-64 Linux, the assembler's macros expand to a handler for every opcode,
// modifier and pair of modes, which does only the work that its word needs. Each
// side has its own copy and its own registers, so nothing is swapped between
// turns and the processor predicts each side apart. Elsewhere a C loop plays the
// turns, with a case for each pair of modes and each of the commonest opcodes.
//
// Either one plays a slice of cycles. Between slices, battle.c looks for proof
// of a tie: both sides have as many processes as there are cycles left, or no
// DAT, DIV or MOD is left in the core.
//
// Two other ways round wrong guesses measured slower: choosing the handler with
// conditional branches, and sorting the turns of many battles by handler.
package kernel

/*
#cgo CFLAGS: -O2 -g0
#cgo noescape redcode_play
#cgo nocallback redcode_play
#include <stdlib.h>
#include "kernel.h"
*/
import "C"

import (
	"context"
	"runtime"
	"unsafe"

	"github.com/evolve/evolve/sim"
)

// Settings are the rules that a battle depends on. The caller has checked them.
type Settings struct {
	CoreSize, Cycles, Processes, Distance, PSpaceSize int
	// Portable asks for the C loop even where there is a faster one.
	Portable bool
}

// A Program is a warrior that is valid under the settings.
type Program struct {
	// Code has the word, A and B of each instruction, in 2 little-endian bytes each.
	Code  string
	Start int
}

// A Pair is what a batch of battles has in common.
type Pair struct {
	A, B Program
	// PSpace has a's cells and then b's.
	PSpace []uint16
	// Shared makes b use a's P-space, except for cell 0.
	Shared bool
	// PlayOut forbids ending a tie early, since a later STP would be missed.
	PlayOut bool
}

// A Kernel is the memory for one battle at a time.
type Kernel struct {
	machine *C.struct_machine
	core    [][4]uint16
	starts  int
	endings [256]C.struct_ending
}

// New sets up a kernel. Its memory is freed when it is collected.
func New(settings Settings) *Kernel {
	machine := C.redcode_new(C.struct_settings{
		core_size:   C.int32_t(settings.CoreSize),
		cycles:      C.int32_t(settings.Cycles),
		processes:   C.int32_t(settings.Processes),
		distance:    C.int32_t(settings.Distance),
		pspace_size: C.int32_t(settings.PSpaceSize),
		portable:    C.bool(settings.Portable),
	})
	if machine == nil {
		panic("redcode: out of memory")
	}
	memory := C.redcode_core(machine)
	kernel := &Kernel{
		machine: machine,
		core:    unsafe.Slice((*[4]uint16)(memory), settings.CoreSize),
		starts:  2 * (settings.CoreSize - 2*settings.Distance + 1),
	}
	runtime.AddCleanup(kernel, func(memory unsafe.Pointer) { C.free(memory) }, memory)
	return kernel
}

// Play plays the starts in order, and sets results[i] to how starts[i] ended for a.
// Its work is the turns alone.
func (k *Kernel) Play(ctx context.Context, pair *Pair, starts []int, results []sim.Result) error {
	defer runtime.KeepAlive(k)
	for _, start := range starts {
		if start < 0 || start >= k.starts {
			panic("redcode: start out of range")
		}
	}
	for resume := false; len(starts) > 0; resume = true {
		if err := ctx.Err(); err != nil {
			return err
		}
		done := C.redcode_play(k.machine,
			pair.A.code(), C.int(len(pair.A.Code)), C.int(pair.A.Start),
			pair.B.code(), C.int(len(pair.B.Code)), C.int(pair.B.Start),
			(*C.uint16_t)(&pair.PSpace[0]), C.bool(pair.Shared), C.bool(pair.PlayOut), C.bool(resume),
			(*C.intptr_t)(unsafe.Pointer(&starts[0])), C.int(min(len(starts), len(k.endings))), &k.endings[0])
		for i, ending := range k.endings[:done] {
			results[i] = sim.Result{Outcome: sim.Outcome(ending.outcome), Work: uint32(ending.turns)}
		}
		starts, results = starts[done:], results[done:]
	}
	return nil
}

func (p Program) code() *C.uint8_t { return (*C.uint8_t)(unsafe.StringData(p.Code)) }

// Cell reads the core as the last battle left it, to compare with the plain interpreter's.
func (k *Kernel) Cell(address int) (word, a, b uint16) {
	defer runtime.KeepAlive(k)
	cell := k.core[address]
	return cell[2], cell[0], cell[1]
}
