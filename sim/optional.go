package sim

// A Placer is a [Game] whose places are offsets in a core.
type Placer interface {
	// StartAt is the start with a at 0 moving first, and b at offset. The error
	// for an offset out of range gives the range.
	StartAt(a, b Warrior, offset int) (int, error)
	// Offset is where b lies at a start, with a at 0. It rises by 1 with every second start.
	Offset(a, b Warrior, start int) int
}

// A Linker is a [Game] whose own tools load a binary file. Its Assemble takes
// such a file too.
type Linker interface {
	// Link gives the content of that file.
	Link(warrior Warrior, header Header) []byte
}

// A Simplifier is a [Game] that can prove some code dead.
type Simplifier interface {
	// Simplify gives a warrior without that code, which plays just the same.
	Simplify(warrior Warrior) Warrior
}

// A Tunable is a [Game] whose source can name constants.
type Tunable interface {
	// Constants lists the names that source defines as plain numbers.
	Constants(source Source) []Constant
}

// A Constant is a named number, spelt at Text[Begin:End] of its [Source].
type Constant struct {
	Name       string
	Value      int
	Begin, End int
	// Min and Max bound the values that differ in effect.
	Min, Max int
}
