//go:build cgo && !purego

package redcode

import (
	"context"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode/internal/kernel"
)

type kernelPlayer struct {
	rules  Rules
	kernel *kernel.Kernel
	pspace *pspace
}

func newPlayer(rules Rules, memory *pspace) player { return newKernelPlayer(rules, memory, false) }

func newKernelPlayer(rules Rules, memory *pspace, portable bool) *kernelPlayer {
	settings := kernel.Settings{
		CoreSize: rules.CoreSize, Cycles: rules.Cycles, Processes: rules.Processes,
		Distance: rules.Distance, PSpaceSize: rules.PSpaceSize, Portable: portable,
	}
	return &kernelPlayer{rules: rules, kernel: kernel.New(settings), pspace: memory}
}

func (p *kernelPlayer) play(ctx context.Context, a, b *Warrior, starts []int, results []sim.Result) error {
	pair := kernel.Pair{
		A: p.program(a), B: p.program(b),
		PSpace: p.pspace.cells, Shared: p.pspace.shared, PlayOut: inSeries(a, b),
	}
	err := p.kernel.Play(ctx, &pair, starts, results)
	for i := range starts {
		results[i].Work = p.rules.work(int64(results[i].Work))
	}
	return err
}

func (p *kernelPlayer) program(warrior *Warrior) kernel.Program {
	// The kernel checks no bounds, so this mistake must not reach it.
	if warrior.coreSize > p.rules.CoreSize || len(warrior.instructions) > p.rules.Distance {
		panic("redcode: the warrior was made for other rules")
	}
	return kernel.Program{Code: warrior.code[startBytes:][:instructionBytes*len(warrior.instructions)], Start: warrior.start}
}
