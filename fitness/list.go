package fitness

import (
	"cmp"
	"math/big"
	"sync"

	"github.com/evolve/evolve/sim"
)

// A List is the order of a hill's battles. It is safe for concurrent use.
type List struct {
	game sim.Game
	hill *Hill
	// stride steps from one opponent to the next. Neighbours on a hill are often alike.
	stride int
	starts int // of a typical pair
	orders orders
	hills  sync.Map // for each sample, the opponents that it meets
}

// NewList orders the battles of a hill.
func NewList(game sim.Game, hill *Hill) *List {
	count, first := len(hill.Opponents), hill.Opponents[0].Warrior
	stride := max(count*618/1000, 1)
	for new(big.Int).GCD(nil, nil, big.NewInt(int64(stride)), big.NewInt(int64(count))).Int64() != 1 {
		stride++
	}
	return &List{game: game, hill: hill, stride: stride, starts: game.Starts(first, first)}
}

// A Sample meets so many Opponents, for so many Rounds each, from the First battle
// of a list on. Its entry i is round i / Opponents against its opponent i % Opponents.
type Sample struct {
	First, Opponents, Rounds int
}

// Sample gives about so many battles from the first on, or all that there are.
func (l *List) Sample(first, battles int) Sample {
	count := len(l.hill.Opponents)
	rounds := (battles + count/2) / count
	switch {
	case battles < count:
		return Sample{First: first, Opponents: battles, Rounds: 1}
	case rounds >= l.starts:
		return Sample{Opponents: count, Rounds: EveryStart}
	}
	return Sample{First: first, Opponents: count, Rounds: rounds}
}

// Battles is the size of a sample, which for a whole one is only typical.
func (l *List) Battles(s Sample) int { return s.Opponents * min(s.Rounds, l.starts) }

// Compare orders samples from the shallowest and earliest on.
func (s Sample) Compare(other Sample) int {
	return cmp.Or(
		cmp.Compare(s.Rounds, other.Rounds), cmp.Compare(s.Opponents, other.Opponents), cmp.Compare(s.First, other.First),
	)
}

// seat is where a sample's i-th opponent sits on the hill.
func (l *List) seat(s Sample, i int) int {
	count := len(l.hill.Opponents)
	return (s.First + i) % count * l.stride % count
}

func (l *List) opponent(s Sample, i int) sim.Warrior { return l.hill.Opponents[l.seat(s, i)].Warrior }

// rounds counts a warrior's rounds. In koth the number of starts depends on the pair.
func (l *List) rounds(s Sample, warrior sim.Warrior) (rounds int) {
	if s.Rounds != EveryStart {
		return s.Rounds
	}
	for _, opponent := range l.hill.Opponents {
		rounds = max(rounds, l.game.Starts(warrior, opponent.Warrior))
	}
	return rounds
}

// start is the start of one entry, in its pair's order.
func (l *List) start(s Sample, entry int, order []int) int {
	opponent, round := entry%s.Opponents, entry/s.Opponents
	return startOf(order, l.seat(s, opponent), (s.First+opponent)/len(l.hill.Opponents)+round)
}

// met is the hill of the opponents that a sample meets, in its order.
func (l *List) met(s Sample) *Hill {
	if hill, known := l.hills.Load(s); known {
		return hill.(*Hill)
	}
	opponents := make([]Opponent, s.Opponents)
	for i := range opponents {
		opponents[i] = l.hill.Opponents[l.seat(s, i)]
	}
	hill, _ := l.hills.LoadOrStore(s, NewHill(opponents, l.hill.Objective))
	return hill.(*Hill)
}
