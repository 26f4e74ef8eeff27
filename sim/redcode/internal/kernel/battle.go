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

// An Opening is what a warrior did with the core to itself.
type Opening struct {
	// Cycles is how long it lasted, Peak the most processes that it had, and Reach the cells that it touched.
	Cycles, Peak, Reach int
	// Processes is how many it had left.
	Processes int
}

// A Use is what a warrior does with a cell. The bits are those of kernel.h.
type Use uint8

// The uses.
const (
	Touched Use = 1 << iota // an operand led to it or through it
	Ran                     // a process was there
)

// OpeningCycles is the longest opening: enough to boot and show a strategy, but no dearer than a battle.
func OpeningCycles(coreSize int) int { return 48 + coreSize/8 }
