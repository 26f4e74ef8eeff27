package melee

import (
	"slices"

	"github.com/evolve/evolve/sim"
)

const (
	// mostSets is the most sets of companions that a member gets.
	mostSets = 4
	// enoughLineUps is how many a whole hill needs. A large one reaches it with
	// fewer sets, which keeps its codes short.
	enoughLineUps = 128
)

// Opponents gives each of a hill's warriors companions from the same hill. Where
// the game plays duels, it gives the warriors as they are.
func Opponents(rules sim.Game, hill []sim.Warrior) []sim.Warrior {
	players := Players(rules)
	if players == 2 || len(hill) == 0 {
		return hill
	}
	members, steps := Members(hill), companionSteps(len(hill), players-2)
	opponents := make([]sim.Warrior, len(members))
	for i, member := range members {
		sets := make([][]sim.Warrior, len(steps))
		for set := range sets {
			for _, step := range steps[set] {
				sets[set] = append(sets[set], members[(i+step)%len(members)])
			}
		}
		opponents[i] = newOpponent(member, sets)
	}
	return opponents
}

// companionSteps says, for each set, how far down the hill its companions are
// from the member. All members take the same steps, so that every warrior is a
// companion equally often. A battle holds a warrior twice only if it has to.
func companionSteps(members, setSize int) (sets [][]int) {
	// Warriors with like names are often alike, so neighbours are kept apart.
	var steps []int
	for _, start := range sim.Spread(2 * (members - 1))[:members-1] {
		steps = append(steps, 1+start/2)
	}
	wanted := min(mostSets, (enoughLineUps+members-1)/members)
	if setSize > len(steps) {
		steps, wanted = append(steps, 0), 1 // one set holds the whole hill
	}
	for set := range wanted {
		chosen := make([]int, setSize)
		for i := range chosen {
			chosen[i] = steps[(set*setSize+i)%len(steps)]
		}
		if len(sets) > 0 && slices.Equal(chosen, sets[0]) {
			break
		}
		sets = append(sets, chosen)
	}
	return sets
}
