package fitness

import (
	"context"
	"slices"

	"github.com/evolve/evolve/sim"
)

// A ledger hands out one warrior's results during a race, from its cached record
// where it can and from the arena where it must. It is reused from race to race.
type ledger struct {
	worker  *worker
	hill    *Hill
	warrior sim.Warrior
	record  *record
	grown   [][]sim.Result // by seat; empty while the record has enough
	changed bool
}

func (l *ledger) open(w *worker, hill *Hill, warrior sim.Warrior) {
	l.worker, l.hill, l.warrior = w, hill, warrior
	l.record = w.cache.get(l.key())
	if l.changed = l.record == nil; l.changed {
		l.record = &record{profile: w.arena.Profile(warrior)}
	}
	if len(l.grown) != len(hill.Opponents) {
		l.grown = make([][]sim.Result, len(hill.Opponents))
	}
	for seat := range l.grown {
		l.grown[seat] = l.grown[seat][:0]
	}
}

func (l *ledger) key() cacheKey { return cacheKey{l.hill.digest, l.warrior.Code()} }

func (l *ledger) known(seat int) []sim.Result {
	if len(l.grown[seat]) > 0 {
		return l.grown[seat]
	}
	return l.record.against(seat)
}

// first gives exactly the first count results against a seat.
func (l *ledger) first(ctx context.Context, seat, count int) ([]sim.Result, error) {
	known := l.known(seat)
	if len(known) >= count {
		return known[:count], nil
	}
	bout := Bout{A: l.warrior, B: l.hill.Opponents[seat].Warrior, Seat: seat, From: len(known), To: count}
	if l.worker.game.Series(bout.A, bout.B) != nil {
		bout.From = 0
	}
	results := l.grown[seat]
	if len(results) == 0 {
		results = append(results, known...)
	}
	results = slices.Grow(results, count-len(results))[:count]
	l.grown[seat], l.changed = results, true
	return results, l.worker.play(ctx, bout, results[bout.From:])
}

// close puts what was newly played into the cache. It must not follow an error.
func (l *ledger) close() {
	if !l.changed {
		return
	}
	total := 0
	for seat := range l.grown {
		total += len(l.known(seat))
	}
	kept := &record{profile: l.record.profile}
	if total > 0 {
		kept.results, kept.ends = make([]sim.Result, 0, total), make([]int32, len(l.grown))
		for seat := range l.grown {
			kept.results = append(kept.results, l.known(seat)...)
			kept.ends[seat] = int32(len(kept.results))
		}
	}
	l.worker.cache.put(l.key(), kept)
}
