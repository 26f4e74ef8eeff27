package sim

import (
	"context"
	"iter"
)

// An Explainer is a [Replay] that can say why a side lost.
type Explainer interface {
	// Deaths has an entry for each side that is out of the battle so far, in the
	// order in which they fell.
	Deaths() []Death
}

// A Death is how a side went out of a battle.
type Death struct {
	Side int
	// Clues begin with the death itself. A second one, if any, is what led there.
	Clues []Clue
	// Struck is the side's own code that once stood in the fatal cell, if any did.
	Struck Origin
	// Left is, where none did, the last of its own code whose cell the process was in.
	Left Origin
	// StillRunning says that the side lost with processes left, so that its first clue is no death.
	StillRunning bool
	// OutOfTime says that it lasted until the rules removed every process, which nothing could prevent.
	OutOfTime bool
}

// A Clue is something that happened to a side at a cell.
type Clue struct {
	Tick int
	// What completes "In cycle 9, the side … DAT #0, #0": "died on", for one.
	What string
	Site
	// Written is the turn that made the cell what it was, or nil if none had.
	Written *Turn
}

// A Site is a cell, and what it held at some moment.
type Site struct {
	Cell int
	// Text is an instruction, or on a map an action or a tile.
	Text   string
	Origin Origin
}

// An Origin names a piece of a warrior's code. It follows an instruction that is
// copied whole. The zero Origin is nobody's code.
type Origin struct {
	// Owner is 1 + the index of the side, as in [Frame.Owners].
	Owner int
	// Index counts cells from the start of that warrior's code.
	Index int
}

// A Turn is one instruction that a process ran.
type Turn struct {
	Tick, Side, Process int
	Site
	// Wrote lists the cells that it changed, and Died says that the process ended
	// there. Only a [Tracer] sets them, and Process.
	Wrote []int
	Died  bool
	// Removed says that it ran nothing, but died at one of vm42's checks.
	Removed bool
}

// A Tracer is a [Replay] of a core, which can tell of each instruction that runs.
type Tracer interface {
	// Trace has later steps call see after each turn, until it is called with nil.
	// The turn's Wrote is only good during the call.
	Trace(see func(Turn))
	// Origin is the code that a cell holds now.
	Origin(cell int) Origin
}

// A ProcessLister is a [Replay] that tells its processes apart.
type ProcessLister interface {
	// Processes gives the living ones, in any order.
	Processes() iter.Seq[Process]
	// DescribeProcess says what else there is to know of one: "r1 = -1, carry set".
	DescribeProcess(id int) string
}

// A Process is a thread of a warrior, or a robot.
type Process struct {
	// ID counts from 1 over all sides, in the order of birth.
	ID   int `json:"id"`
	Side int `json:"side"`
	Cell int `json:"cell"`
	// Name is a robot's: "A2".
	Name string `json:"name,omitempty"`
}

// A Saver is a [Replay] that can be taken back to an earlier tick.
type Saver interface {
	// Save copies the battle as it stands.
	Save() Snapshot
}

// A Snapshot is a battle between two ticks.
type Snapshot struct {
	// Bytes is about how much memory it holds.
	Bytes int
	// Restore gives a new replay that goes on from there, each time it is called.
	Restore func() Replay
}

// A Soloist is a [Game] that can show a warrior with no opponent.
type Soloist interface {
	// ReplayAlone sets up a battle whose frames have one side.
	ReplayAlone(warrior Warrior) Replay
}

// A SeriesReplayer is a [Game] that can replay many rounds of a series for the
// cost of playing it once.
type SeriesReplayer interface {
	// ReplaySeries plays the starts in order, from an empty memory, and gives a
	// replay of each start that is wanted. It stops early if ctx is done.
	ReplaySeries(ctx context.Context, a, b Warrior, starts []int, wanted func(start int) bool) iter.Seq2[int, Replay]
}

// A SourceMapper is a [Game] that can tell where in a source each cell of its
// warrior was written.
type SourceMapper interface {
	// MapSource has an entry for each [Origin.Index]. It is nil for a source that
	// is faulty or binary.
	MapSource(source Source, use Use) []SourceLine
}

// A SourceLine is a line's number, from 1, and the label that names the cell, if any.
type SourceLine struct {
	Line  int
	Label string
}
