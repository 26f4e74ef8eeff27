package kernel

// MaxSides is the most warriors that one battle can hold.
const MaxSides = 36

// Overtime is how many more turns a melee gets when a warrior dies in its very
// last turn. pMARS misses the end there, and plays on until one warrior is left,
// which may be never.
const Overtime = 1 << 20

// A Seating is one way for a battle to begin. Its layout is that of kernel.h.
type Seating struct {
	// First is the side that moves first. The others follow in order.
	First uint16
	// Offsets say where each side's first instruction lies.
	Offsets [MaxSides]uint16
}

// An Ending is how a battle ended. Its layout is that of kernel.h.
type Ending struct {
	// Survivors has bit i set if side i was still alive.
	Survivors uint64
	// Turns counts a tie in full, even if it was proved early.
	Turns int64
}
