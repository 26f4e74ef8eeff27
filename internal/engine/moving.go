package engine

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/melee"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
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
	members := warriorsOf(r.hill.Opponents)
	for _, famous := range r.evolution.Hall() {
		if slices.ContainsFunc(members, func(member sim.Warrior) bool { return member.Code() == famous.Warrior.Code() }) {
			continue
		}
		joining := melee.Opponents(r.Game, append(members, genome.Program(famous.Warrior)))[len(members)]
		move := &runs.Move{Joined: r.joiner(fmt.Sprintf("champion-%d", generation), joining), Vacated: -1}
		if len(champions) >= r.Config.Hill.Champions {
			move.Vacated, champions[0].Retired = slices.Index(seated, champions[0]), true
		}
		r.inputs.Opponents = append(r.inputs.Opponents, move.Joined)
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
	var warriors []sim.Warrior
	for try := 0; len(warriors) < min(wanted, r.Config.Hill.Champions); try++ {
		if warrior := codec.Random(chance); try >= tries || !arena.Profile(warrior).Doomed {
			warriors = append(warriors, warrior)
		}
	}
	var standIns []runs.Entrant
	for i, opponent := range melee.Opponents(r.Game, warriors) {
		standIns = append(standIns, r.joiner(fmt.Sprintf("random-%d", i+1), opponent))
	}
	return standIns
}

func (r *Rules) joiner(name string, warrior sim.Warrior) runs.Entrant {
	return runs.Entrant{
		Name: name + r.Preset.Endings[0], Source: r.Game.Print(warrior, sim.Header{}), Code: warrior.Code(),
		Role: runs.Champion, Weight: 1,
	}
}
