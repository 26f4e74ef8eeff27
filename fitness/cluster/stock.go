package cluster

import (
	"fmt"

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
