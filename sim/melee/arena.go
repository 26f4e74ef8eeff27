package melee

import (
	"context"

	"github.com/evolve/evolve/sim"
)

type arena struct {
	game   *game
	duels  sim.Arena
	melees sim.MeleeArena

	// One line-up's share of a batch.
	lineUp   []sim.Warrior
	seatings []int
	askedAt  []int // where each one's result goes
	results  []sim.Result
}

func (g *game) NewArena() sim.Arena {
	return &arena{game: g, duels: g.Game.NewArena(), melees: g.melee.NewMeleeArena()}
}

func (r *arena) Profile(warrior sim.Warrior) sim.Profile { return r.duels.Profile(Member(warrior)) }

func (r *arena) Play(ctx context.Context, a, b sim.Warrior, starts []int, results []sim.Result) error {
	composite, ok := b.(*opponent)
	if !ok {
		return r.duels.Play(ctx, Member(a), b, starts, results)
	}
	seatings := r.game.seatings(composite)
	for _, start := range starts {
		if start < 0 || start >= seatings*len(composite.lineUps) {
			panic("melee: start out of range")
		}
	}
	for set, lineUp := range composite.lineUps {
		r.seatings, r.askedAt, r.results = r.seatings[:0], r.askedAt[:0], r.results[:0]
		for i, start := range starts {
			if start/seatings == set {
				r.seatings = append(r.seatings, start%seatings)
				r.askedAt = append(r.askedAt, i)
				r.results = append(r.results, sim.Result{})
			}
		}
		r.lineUp = append(r.lineUp[:0], lineUp...)
		r.lineUp[0] = Member(a)
		if err := r.melees.Play(ctx, r.lineUp, r.seatings, r.results); err != nil {
			return err
		}
		for i, result := range r.results {
			results[r.askedAt[i]] = result
		}
	}
	return nil
}
