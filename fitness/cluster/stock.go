package cluster

import (
	"fmt"
	"sync"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/sim"
)

// A stock keeps a run's hills and recent warriors decoded. Arenas keep what they
// have prepared under a warrior's pointer, so one code should keep one pointer.
type stock struct {
	game     sim.Game
	fetch    func(name string) ([]byte, error)
	hills    recent[*fitness.Hill]
	warriors recent[sim.Warrior]
}

func newStock(game sim.Game, fetch func(string) ([]byte, error)) *stock {
	const hills, codeBytes = 2, 1 << 19
	return &stock{game: game, fetch: fetch, hills: recent[*fitness.Hill]{limit: hills}, warriors: recent[sim.Warrior]{limit: codeBytes}}
}

func (s *stock) warrior(code string) (sim.Warrior, error) {
	const overhead = 64
	return s.warriors.get(code, overhead+len(code), s.game.Decode)
}

func (s *stock) hill(digest string) (*fitness.Hill, error) {
	return s.hills.get(digest, 1, func(digest string) (hill *fitness.Hill, err error) {
		packed, err := s.fetch(digest)
		if err == nil {
			hill, err = unpackHill(packed, digest, s.warrior)
		}
		if err != nil {
			return nil, fmt.Errorf("its hill: %w", err)
		}
		return hill, nil
	})
}

// recent keeps what was asked for lately: when the fresh values outweigh the
// limit they become the stale ones, which are forgotten the next time.
type recent[T any] struct {
	mutex        sync.Mutex
	fresh, stale map[string]T
	used, limit  int
}

func (r *recent[T]) get(key string, weight int, build func(key string) (T, error)) (value T, err error) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	value, found := r.fresh[key]
	if found {
		return value, nil
	}
	if value, found = r.stale[key]; !found {
		if value, err = build(key); err != nil {
			return value, err
		}
	}
	if r.fresh == nil || r.used >= r.limit {
		r.fresh, r.stale, r.used = make(map[string]T, len(r.fresh)), r.fresh, 0
	}
	r.fresh[key] = value
	r.used += weight
	return value, nil
}
