//go:build cgo && !purego

package redcode

import (
	"cmp"
	"context"

	"github.com/evolve/evolve/sim/redcode/internal/kernel"
)

type kernelPlayer struct {
	rules  Rules
	kernel *kernel.Kernel
	pspace *pspace
	loaded [MaxPlayers]*Warrior // for each side
}

func newPlayer(rules Rules, memory *pspace) player { return newKernelPlayer(rules, memory) }

func newKernelPlayer(rules Rules, memory *pspace) *kernelPlayer {
	settings := kernel.Settings{
		Sides: memory.sides(), CoreSize: rules.CoreSize, Cycles: rules.Cycles, Processes: rules.Processes,
		Length: rules.Distance, PSpaceSize: rules.PSpaceSize,
		ReadLimit: cmp.Or(rules.ReadLimit, rules.CoreSize), WriteLimit: cmp.Or(rules.WriteLimit, rules.CoreSize),
		KeepsFetchedImmediate: rules.keepsFetchedImmediate(),
	}
	return &kernelPlayer{rules: rules, kernel: kernel.New(settings), pspace: memory}
}

func (p *kernelPlayer) play(ctx context.Context, lineUp []*Warrior, seatings []seating, endings []ending) error {
	for side, warrior := range lineUp {
		if p.loaded[side] != warrior {
			p.load(side, warrior)
		}
	}
	memory := kernel.PSpace{Cells: p.pspace.cells, Homes: p.pspace.homes, IsRead: inSeries(lineUp...)}
	return p.kernel.Play(ctx, &memory, seatings, endings)
}

func (p *kernelPlayer) watch(warrior *Warrior, cycles int, uses []use) opening {
	p.load(0, warrior)
	return p.kernel.Watch(p.pspace.cells, cycles, uses)
}

func (p *kernelPlayer) load(side int, warrior *Warrior) {
	// The kernel checks no bounds, so this mistake must not reach it.
	if warrior.coreSize > p.rules.CoreSize || len(warrior.instructions) > p.rules.Distance {
		panic("redcode: the warrior was made for other rules")
	}
	p.kernel.Load(side, warrior.code[startBytes:][:instructionBytes*len(warrior.instructions)], warrior.start)
	p.loaded[side] = warrior
}
