//go:build cgo && !purego

package koth

import (
	"context"
	"fmt"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/koth/internal/kernel"
)

// An arena hands battles to the kernel, a few at a time.
type arena struct {
	*profiler
	game    *Game
	kernel  *kernel.Arena
	batch   []kernel.Place
	askedAt [][2]int // for each place of the batch, where its results go
	indexOf []int    // by start, its index in this call; stale unless the call agrees
}

// NewArena sets up the memory for any number of battles on one goroutine.
func (g *Game) NewArena() sim.Arena {
	// The kernel cannot be interrupted, so this bounds the wait for a cancel.
	const cyclesPerBatch, largestBatch = 4 << 20, 128
	batch := min(largestBatch, cyclesPerBatch/g.rules.Cycles)
	return &arena{
		profiler: newProfiler(g.rules),
		game:     g,
		kernel:   kernel.New(g.rules.CoreSize, g.rules.Cycles),
		batch:    make([]kernel.Place, batch),
		askedAt:  make([][2]int, batch),
		indexOf:  make([]int, 2*g.rules.CoreSize),
	}
}

func (ar *arena) Play(ctx context.Context, a, b sim.Warrior, starts []int, results []sim.Result) error {
	count := ar.game.Starts(a, b)
	for i, start := range starts {
		if start < 0 || start >= count {
			// C would write outside the core.
			panic(fmt.Sprintf("koth: start %d of a pair that has %d", start, count))
		}
		ar.indexOf[start] = i
	}
	for next := 0; next < len(starts); {
		if err := ctx.Err(); err != nil {
			return err
		}
		next = ar.fillBatch(a, starts, next)
		ar.kernel.Play(a.Code(), b.Code(), ar.batch)
		for i, played := range ar.batch {
			for first, outcome := range played.Outcomes {
				if played.Firsts>>first&1 != 0 {
					results[ar.askedAt[i][first]] = result(sim.Outcome(outcome), int(played.Cycles[first]))
				}
			}
		}
	}
	return nil
}

// fillBatch takes starts from index next on, and gives the first that it left.
// Two starts at one offset share a place, which the kernel plays for less.
func (ar *arena) fillBatch(a sim.Warrior, starts []int, next int) int {
	ar.batch = ar.batch[:0]
	for ; next < len(starts) && len(ar.batch) < cap(ar.batch); next++ {
		twin, paired := ar.findTwin(starts, next)
		if paired && twin < next {
			continue
		}
		offset, first := place(a, starts[next])
		asked, firsts := &ar.askedAt[len(ar.batch)], uint16(1)<<first
		asked[first] = next
		if paired {
			asked[1-first], firsts = twin, 0b11
		}
		ar.batch = append(ar.batch, kernel.Place{Offset: uint16(offset), Firsts: firsts})
	}
	return next
}

// findTwin gives the index of the other start at the offset of starts[i]. Of a
// start that is listed more than once, only the last has a twin.
func (ar *arena) findTwin(starts []int, i int) (index int, found bool) {
	twin := twinOf(starts[i])
	if twin < 0 || ar.indexOf[starts[i]] != i {
		return 0, false
	}
	index = ar.indexOf[twin]
	return index, index < len(starts) && starts[index] == twin
}

// twinOf is the start at the same offset with the other side moving first: see
// [place]. The first and last starts have none, and give one that is out of range.
func twinOf(start int) int { return start + 2*(start%2) - 1 }
