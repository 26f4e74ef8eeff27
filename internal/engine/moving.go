package engine

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// moveHill lets the champion join the opponents when that is due. The one that
// joined first leaves once there are too many.
func (r *Run) moveHill() *runs.Move {
	generation, every := r.search.Next(), r.Config.Hill.JoinEvery
	if every == 0 || generation == 0 || generation%every != 0 {
		return nil
	}
	opponents := slices.Clone(r.hill.Opponents)
	// Where the champion is already there, the next in the hall of fame joins.
	for _, famous := range r.search.Hall() {
		if slices.ContainsFunc(opponents, func(o fitness.Opponent) bool { return o.Warrior.Code() == famous.Warrior.Code() }) {
			continue
		}
		move := &runs.Move{Joined: r.joiner(fmt.Sprintf("champion-%d", generation), famous.Warrior), Vacated: -1}
		if len(opponents)-r.fixedSeats >= r.Config.Hill.Champions {
			move.Vacated = r.fixedSeats
			opponents = slices.Delete(opponents, move.Vacated, move.Vacated+1)
		}
		opponents = append(opponents, fitness.Opponent{Name: move.Joined.Name, Warrior: famous.Warrior, Weight: move.Joined.Weight})
		r.seat(fitness.NewHill(opponents, r.hill.Objective), r.partners)
		r.search.Outdate()
		return move
	}
	return nil
}

// standIns are the random warriors that stand in for the first champions
// of a run with no hill.
func (r *Rules) standIns() []runs.Entrant {
	const wanted, tries = 4, 200
	codec, arena := r.Preset.Codec(r.Game, genome.Lore{}), r.Game.NewArena()
	chance := rand.New(rand.NewPCG(uint64(*r.Config.Search.Seed), 0))
	var standIns []runs.Entrant
	for try := 0; len(standIns) < min(wanted, r.Config.Hill.Champions); try++ {
		if warrior := codec.Random(chance); try >= tries || !arena.Profile(warrior).Doomed {
			standIns = append(standIns, r.joiner(fmt.Sprintf("random-%d", len(standIns)+1), warrior))
		}
	}
	return standIns
}

func (r *Rules) joiner(name string, warrior sim.Warrior) runs.Entrant {
	return runs.Entrant{
		Name: name + r.Preset.Endings[0], Source: r.Game.Print(warrior, sim.Header{}), Code: warrior.Code(), Role: runs.Champion, Weight: 1,
	}
}
