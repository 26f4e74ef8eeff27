//go:build cgo && !purego

package kernel

// #cgo CFLAGS: -O2
// #cgo noescape koth_play
// #cgo nocallback koth_play
// #include "battle.h"
import "C"

import "unsafe"

// A Place puts b at an offset from a. Its layout is that of Place in battle.h.
type Place struct {
	Offset uint16
	// Firsts has bit 0 set to play with a moving first, and bit 1 with b.
	Firsts uint16
	// Outcomes are set by Play, each to a sim.Outcome for a, by first mover.
	Outcomes [2]uint8
	// Cycles are set likewise, to how many each battle began.
	Cycles [2]uint32
}

// An Arena is the memory for any number of battles on one goroutine.
type Arena struct{ state C.Arena }

// New takes a core size that is a power of two, up to 32,768, and at most a
// million cycles.
func New(coreSize, cycles int) *Arena {
	arena := new(Arena)
	arena.state.journal.core.mask = C.uint32_t(coreSize - 1)
	arena.state.end = C.uint32_t(2 * cycles)
	return arena
}

// Play plays two warriors, given as their checked code, at each place. Both
// must lie within the core there.
func (ar *Arena) Play(a, b string, places []Place) {
	C.koth_play(&ar.state, bytesOf(a), linesOf(a), bytesOf(b), linesOf(b),
		(*C.Place)(unsafe.Pointer(unsafe.SliceData(places))), C.uint32_t(len(places)))
}

func bytesOf(code string) *C.uint8_t { return (*C.uint8_t)(unsafe.StringData(code)) }

func linesOf(code string) C.uint32_t { return C.uint32_t(len(code) / C.BYTES_PER_LINE) }
