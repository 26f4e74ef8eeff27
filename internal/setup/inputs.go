package setup

import (
	"fmt"
	"math/rand/v2"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/melee"
)

// Inputs reads all that a new run needs, checks all but its parts, and settles its seed.
// Nothing is stored yet.
func (r *Rules) Inputs(notice Notice) (runs.Inputs, error) {
	r.SettleSeed()
	for _, note := range r.Config.Notes() {
		notice(note)
	}
	inputs, err := r.loadInputs(notice)
	if err != nil {
		return inputs, err
	}
	if len(r.Config.Hill.Warriors) == 0 {
		inputs.Opponents = append(r.standIns(), inputs.Opponents...)
	}
	err = r.loadParts(&inputs)
	return inputs, err
}

// SettleSeed draws a seed for a config that has none.
func (r *Rules) SettleSeed() {
	if r.Config.Search.Seed == nil {
		r.Config.Search.Seed = new(rand.Int64N(1_000_000_000))
	}
}

// standIns are the random warriors that stand in for the first champions
// of a run with no hill.
func (r *Rules) standIns() []runs.Entrant {
	const wanted, tries = 4, 200
	codec, arena := r.Preset.Codec(r.Game, genome.Examples{}), r.Game.NewArena()
	chance := rand.New(rand.NewPCG(uint64(*r.Config.Search.Seed), 0))
	var warriors []sim.Warrior
	for try := 0; len(warriors) < min(wanted, r.Config.Hill.Champions); try++ {
		if warrior := codec.Random(chance); try >= tries || !arena.Profile(warrior).Doomed {
			warriors = append(warriors, warrior)
		}
	}
	var standIns []runs.Entrant
	for i, opponent := range melee.Opponents(r.Game, warriors) {
		standIns = append(standIns, r.Joiner(fmt.Sprintf("random-%d", i+1), opponent))
	}
	return standIns
}

// Joiner is the entrant of a warrior that joins a moving hill.
func (r *Rules) Joiner(name string, warrior sim.Warrior) runs.Entrant {
	return runs.Entrant{
		Name: name + r.Preset.Endings[0], Source: r.Game.Print(warrior, sim.Header{}), Code: warrior.Code(),
		Role: runs.Champion, Weight: 1,
	}
}
