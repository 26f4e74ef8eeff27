package redcode

// These are for the tests outside the package.
var (
	Legal88 = Instruction.legal88
	WithPIN = (*Warrior).withPIN
)
