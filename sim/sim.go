// Package sim says what a game is. Each game is a package below this one.
//
// A [Game] assembles a [Source] into a [Warrior], prints a warrior as source,
// and counts the starts of a pair. A start is one way for their battle to
// begin: an offset and who moves first, a seating, or a map, spawn and turn
// order. There is no chance in a battle, so a pair and a start fix its
// [Result], and a result over every start is exact.
//
// Battles are played in two ways that must always agree. An [Arena] is the
// tuned one: it takes a batch of starts and reports only how they ended. A
// [Replay] is the plain interpreter, stepped by whoever wants to watch.
package sim

import "context"

// A Warrior is an assembled program. It never changes, so goroutines may share
// it. Every game's warrior is a pointer, and an arena may keep what it has
// prepared for one under that pointer.
type Warrior interface {
	// Code is the program in a compact binary form, without its header. Equal
	// codes play alike. It costs nothing to ask, and [Game.Decode] reverses it.
	Code() string
	// Header is what the source said about itself.
	Header() Header
}

// A Header credits a warrior. Its text comes from users, and may hold anything.
type Header struct {
	Name, Author, Comment string
}

// Use tells an assembler what a warrior is wanted for, since Redcode source can
// ask. The zero value means a battle over every start.
type Use struct {
	Alone  bool // only checked or listed
	Rounds int  // played for this many rounds
}

// A Game is one set of rules. It is safe for concurrent use.
type Game interface {
	// Assemble checks source and builds its warrior. A fault in the source is
	// an [*Error], and so is each warning.
	Assemble(source Source, use Use) (warrior Warrior, warnings []*Error, err error)
	// Decode rebuilds a warrior from its code, which it does not trust.
	Decode(code string) (Warrior, error)
	// Print gives source that the game's own tools load, credited with as much
	// of the header as the game has room for. A zero header gives bare source.
	Print(warrior Warrior, header Header) string
	// Opcodes names a warrior's instructions or calls, in order and in lower case.
	Opcodes(warrior Warrior) []string

	// Starts counts the starts of a pair, which is an even number. Starts 2k
	// and 2k+1 are place k, with a moving first and then with b. Where places
	// are offsets of b from a, they rise with k.
	Starts(a, b Warrior) int
	// DescribeStart names a start for a person: "offset 2667, moving first".
	DescribeStart(a, b Warrior, start int) string
	// Series gives the order in which a pair must play its starts when earlier
	// battles affect later ones, and nil when they do not. It is read-only.
	// The order is evenly spread, so that each prefix is a fair sample.
	Series(a, b Warrior) []int

	// NewArena sets up the memory for any number of battles on one goroutine.
	NewArena() Arena
	// Replay sets up one battle on the plain interpreter. For a series, it first
	// plays the rounds that come before that start.
	Replay(a, b Warrior, start int) Replay
}

// An Arena plays battles as fast as it can, and allocates nothing for each.
// It is not safe for concurrent use.
type Arena interface {
	// Play plays the starts in any order, and sets results[i] to how starts[i]
	// ended for a. For a series, it plays them in order, from empty memories. The only
	// error is the context's, which Play notices within about 50 ms.
	Play(ctx context.Context, a, b Warrior, starts []int, results []Result) error
	// Profile runs a warrior alone, at no more than the cost of one battle.
	Profile(warrior Warrior) Profile
}

// Outcome is how a battle ended for the first warrior of its pair.
type Outcome uint8

// The outcomes, from worst to best.
const (
	Loss Outcome = iota
	Tie
	Win
)

// Reversed is the outcome as the other warrior sees it.
func (o Outcome) Reversed() Outcome { return Win - o }

func (o Outcome) String() string { return [...]string{"loss", "tie", "win"}[o] }

// A Result is the end of one battle.
type Result struct {
	Outcome Outcome
	// Cut says that a work budget ended the battle, so that Outcome is a
	// verdict and not exact.
	Cut bool
	// Margin grades the battle from -MaxMargin to MaxMargin, in a game with too
	// few starts for outcomes alone to guide a search. Other games leave it 0.
	// Above MaxMargin it holds an [Award].
	Margin int16
	// Work is what the battle cost in the game's own unit, the same on every
	// machine and in every build. A game whose costs differ little leaves it 0.
	Work uint32
}

// MaxMargin is the margin of the most one-sided win.
const MaxMargin = 10000

// A Profile is how a warrior behaves with no opponent.
type Profile struct {
	// Doomed says that it dies alone, and too soon to be worth a battle.
	Doomed bool
	// Behaviour places it among strategies. Each measure runs from 0 to 1 on a
	// scale that spreads real warriors out: how much it multiplies (processes
	// spawned), how far it reaches (core touched), and how long it is.
	Behaviour [3]float64
	// Live is a hash of the part of the code that it ran or read. Two warriors
	// with one hash differ only in code that neither uses when alone.
	Live uint64
}
