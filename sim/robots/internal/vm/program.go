// Package vm runs scripts fast. Package plain says what they mean.
//
// A script is compiled once into three-address code. Every operand is an index
// into its robot's registers, so a variable or a literal costs no instruction:
//
//	| variables | literals | a function's parameters and temporaries | the next's | ... |
//
// A function always uses the same registers. A call saves them and its return
// restores them, which is all that recursion needs. A script with no recursion
// makes no calls at all: each is compiled in place, where its arguments are often
// literals and its return a branch. Conditions are only made into 1 or 0 where
// a value is wanted, and a loop tests at its foot, to save a jump.
//
// A register is 64 bits: a float64, or a NaN whose low bits number a string.
// Arithmetic on a string therefore gives NaN, and one test of the result finds
// a type error, an overflow and a division by zero alike. Nobody watches this
// machine, so each of those simply ends the turn. Equal strings have one number,
// and there is no negative zero, so = compares bits. Only a join that makes a
// string never seen before allocates.
//
// A while loop that assigns nothing and calls no function can only be changed
// by an action. Once it goes round without paying for one, it will do so until
// the turn's steps are spent, and so the turn ends there and then.
package vm

import (
	"math"

	"github.com/evolve/evolve/sim/robots/internal/world"
	"github.com/evolve/evolve/sim/robots/script"
)

// A Program is a compiled script. It fits any ruleset, and never changes.
type Program struct {
	code      []instruction // the entry point comes first
	functions []function
	variables int
	literals  []value
	strings   []stringLiteral // numbered when a machine loads the program
	registers int
}

type function struct {
	start, parameters int
	first, end        int // its registers
}

type stringLiteral struct {
	register uint16
	text     string
}

// A script.MaxNodes of 10,000 keeps addresses and registers within 16 bits.
// Calls are only compiled in place if the script then stays within it too.
type instruction struct {
	op      opcode
	builtin script.Builtin
	a, b, c uint16
}

type opcode uint8

const (
	opMove opcode = iota // a = b

	opMultiply // a = b * c, and so on in the order of script's operators
	opDivide
	opAdd
	opSubtract

	opJump           // go to a
	opJumpIfTrue     // if b holds
	opJumpIfFalse    // if it does not
	opJumpIfEqual    // if b = c
	opJumpIfNotEqual // if b != c
	opJumpIfLess     // if b < c
	opJumpIfAtMost   // if b <= c

	opCount     // a = the rounds that b asks for, as a plain integer
	opCountDown // unless b is 0, take one from it, take a step and go to a
	opStep      // take a step, which begins a call if b, its depth, is not 0
	opWatch     // a = no count of actions
	opStepWatch // take a step, stop if the count of actions is still a, and set a to it
	opCall      // a = function c, with its arguments from register b on
	opReturn    // give b to the caller

	opPosX // a = the getter, of b and c
	opPosY
	opReadTile
	opIsEmpty
	opScanAt // b and c are the coordinates themselves, as int16
	opIsEmptyAt
	opReadTileAt
	opReadEntity
	opTeam

	opAct   // a = whether builtin worked, with no arguments
	opTurn  // with the argument b
	opThrow // with the arguments b and c
)

type value uint64

const (
	zero value = 0
	one  value = 0x3FF << 52
	// stringTag is a quiet NaN, and so is every string. By itself it is "".
	stringTag value = 0x7FF8 << 48
)

func numberValue(number float64) value { return value(math.Float64bits(number)) }
func wordValue(word world.Word) value  { return stringTag | value(word) }

func truth(holds bool) value {
	if holds {
		return one
	}
	return zero
}

func (v value) number() float64  { return math.Float64frombits(uint64(v)) }
func (v value) word() world.Word { return world.Word(v) }
func (v value) isString() bool   { return v&stringTag == stringTag }
func (v value) holds() bool      { return v != zero && v != stringTag }
