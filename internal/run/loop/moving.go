package loop

import (
	"fmt"
	"slices"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/melee"
)

// joinChampion adds the champion to the run's inputs when that is due. The one that
// joined first leaves once there are too many.
func (r *Run) joinChampion() *runs.Move {
	generation, every := r.evolution.Next(), r.Config.Hill.JoinEvery
	if every == 0 || generation%every != 0 {
		return nil
	}
	var seated, champions []*runs.Entrant
	for i, entrant := range r.inputs.Opponents {
		if entrant.Role != runs.Validation && !entrant.Retired {
			seated = append(seated, &r.inputs.Opponents[i])
		}
		if entrant.Role == runs.Champion && !entrant.Retired {
			champions = append(champions, &r.inputs.Opponents[i])
		}
	}
	// Where the champion is already there, the next in the hall of fame joins.
	members := setup.WarriorsOf(r.hill.Opponents)
	for _, famous := range r.evolution.Hall() {
		if slices.ContainsFunc(members, func(member sim.Warrior) bool { return member.Code() == famous.Warrior.Code() }) {
			continue
		}
		joining := melee.Opponents(r.Game, append(members, genome.Program(famous.Warrior)))[len(members)]
		move := &runs.Move{Joined: r.Joiner(fmt.Sprintf("champion-%d", generation), joining), Vacated: -1}
		if len(champions) >= r.Config.Hill.Champions {
			move.Vacated, champions[0].Retired = slices.Index(seated, champions[0]), true
		}
		r.inputs.Opponents = append(r.inputs.Opponents, move.Joined)
		return move
	}
	return nil
}
