package sim

import "context"

// A Melee is a [Game] that can put more than two warriors into one battle.
//
// A line-up is the warriors of one battle. Its seatings are a fixed list of ways
// to begin, each an order of moving and a place for every warrior, spread evenly
// over all the ways that there are.
//
// A [Result] is for the line-up's first warrior. It is a win if that warrior wins
// alone, a tie if it shares the end with others, and otherwise a loss. Its Margin
// rises with the game's own score for the battle, or holds an [Award].
type Melee interface {
	// Players is the number of warriors in a battle under these rules: 2 for duels.
	Players() int
	// Seatings counts a line-up's seatings, which is an even number.
	Seatings(lineUp []Warrior) int
	// DescribeSeating names a seating for a person.
	DescribeSeating(lineUp []Warrior, seating int) string
	// NewMeleeArena sets up the memory for any number of melees on one goroutine.
	NewMeleeArena() MeleeArena
	// ReplayMelee sets up one melee on the plain interpreter. The sides of its
	// frames follow the line-up.
	ReplayMelee(lineUp []Warrior, seating int) Replay
}

// A MeleeArena is an [Arena] for line-ups. It is not safe for concurrent use.
type MeleeArena interface {
	// Play sets results[i] to how seatings[i] ended. Each battle stands alone:
	// nothing is remembered from one to the next.
	Play(ctx context.Context, lineUp []Warrior, seatings []int, results []Result) error
}
