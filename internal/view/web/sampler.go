package web

import (
	"bytes"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/evolve/evolve/sim"
)

// A pairKey names a warrior and an opponent. It holds the run, since the ids of
// a deleted run's warriors are used again.
type pairKey struct{ run, warrior, opponent int64 }

type pair struct {
	key      pairKey
	a, b     sim.Warrior
	outcomes []byte
}

// A sampler plays the starts of pairs whose outcomes are not stored, on one core.
// It remembers how far it got, so each page goes on from the last.
type sampler struct {
	// budget is the time after which a page begins no more battles.
	budget time.Duration

	mutex sync.Mutex
	known map[pairKey]*sample
}

type sample struct {
	// codes are those of the pair. A database that was replaced gives its ids to others.
	codes    [2]string
	outcomes []byte
	// order is the starts to play, of which so many have been.
	order  []int
	played int
}

// fill gives each pair that has no outcomes those of an even sample of at most
// size starts. It reports whether the budget left some of them unplayed.
func (s *sampler) fill(ctx context.Context, game sim.Game, pairs []pair, size int) (unfinished bool) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.known == nil || len(s.known) > max(2*len(pairs), mostOpponents) {
		s.known = map[pairKey]*sample{}
	}
	var lacking []*pair
	for i, pair := range pairs {
		if len(pair.outcomes) > 0 {
			continue
		}
		lacking = append(lacking, &pairs[i])
		if known, codes := s.known[pair.key], [2]string{pair.a.Code(), pair.b.Code()}; known == nil || known.codes != codes {
			s.known[pair.key] = newSample(game, pair, size)
			s.known[pair.key].codes = codes
		}
	}
	arena := sync.OnceValue(game.NewArena)
	next := s.furthestBehind(lacking)
	for began := time.Now(); next != nil && ctx.Err() == nil && time.Since(began) < s.budget; {
		s.known[next.key].extend(ctx, arena(), *next, game.Series(next.a, next.b) != nil)
		next = s.furthestBehind(lacking)
	}
	for _, pair := range lacking {
		pair.outcomes = slices.Clone(s.known[pair.key].outcomes)
	}
	return next != nil
}

// furthestBehind is nil once every sample is whole.
func (s *sampler) furthestBehind(pairs []*pair) (behind *pair) {
	for _, pair := range pairs {
		sample := s.known[pair.key]
		if sample.played < len(sample.order) && (behind == nil || sample.played < s.known[behind.key].played) {
			behind = pair
		}
	}
	return behind
}

func newSample(game sim.Game, pair pair, size int) *sample {
	starts, order := game.Starts(pair.a, pair.b), game.Series(pair.a, pair.b)
	if order == nil {
		order = sim.Spread(starts)
	}
	return &sample{outcomes: bytes.Repeat([]byte{unplayed}, starts), order: slices.Clone(order[:min(size, starts)])}
}

// extend plays a few more starts. A series must be played from its first round
// again, so it doubles. A sample whose batch takes too long ends where it is.
func (s *sample) extend(ctx context.Context, arena sim.Arena, pair pair, series bool) {
	const batch, longest = 8, 2 * time.Second
	from, to := s.played, s.played+min(s.played+1, batch)
	if series {
		from, to = 0, 2*s.played+1
	}
	starts := s.order[from:min(to, len(s.order))]
	bounded, cancel := context.WithTimeout(ctx, longest)
	defer cancel()
	results := make([]sim.Result, len(starts))
	if err := arena.Play(bounded, pair.a, pair.b, starts, results); err != nil {
		if ctx.Err() == nil {
			s.order = s.order[:s.played]
		}
		return
	}
	for i, start := range starts {
		s.outcomes[start] = outcomeLetters[results[i].Outcome]
	}
	s.played = from + len(starts)
}
