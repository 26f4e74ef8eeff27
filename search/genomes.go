package search

import (
	"errors"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// A savedGenome is a design's genome, or else a plain warrior's code.
type savedGenome struct {
	Design, Code []byte
}

// designOf gives nil for a plain warrior.
func designOf(warrior sim.Warrior) []byte {
	if design, ok := warrior.(genome.Design); ok {
		return []byte(design.Genome())
	}
	return nil
}

func (i *Individual) genome() savedGenome {
	if i.design == nil {
		return savedGenome{Code: []byte(i.Warrior.Code())}
	}
	return savedGenome{Design: i.design}
}

func (s *Setup) restore(saved savedGenome) (sim.Warrior, error) {
	if saved.Design == nil {
		return s.Game.Decode(string(saved.Code))
	}
	designer, ok := s.Codec.(genome.Designer)
	if !ok {
		return nil, errors.New("a design was saved, but the codec makes none")
	}
	return designer.Restore(string(saved.Design))
}
