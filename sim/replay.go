package sim

// A Replay is one battle on the plain interpreter, stopped between ticks. A
// tick is the game's natural step: a cycle, or one robot's turn. debug.go lists
// what else a replay may offer.
type Replay interface {
	// Step plays a tick, and reports whether the battle goes on after it. Once
	// the battle is over, it does nothing.
	Step() bool
	// Frame draws the battle as it stands. The caller owns what it returns.
	Frame() Frame
	// Inspect says in one line what a cell of the frame holds.
	Inspect(cell int) string
	// Result is how the battle ended for the first warrior, once it is over.
	Result() Result
}

// A Frame is a picture of a battle that any view can draw.
type Frame struct {
	Tick int `json:"tick"`
	// Columns is the width of a map. It is 0 for a core, which a view may wrap.
	Columns int `json:"columns"`
	// Owners has an entry for each cell: 0 for nobody, or 1 + the index of the
	// side that last wrote to it or stands on it.
	Owners []uint8 `json:"owners"`
	// Glyphs has a label of two characters for each cell, in a game that has
	// them: a byte in hexadecimal, a tile's code.
	Glyphs []string `json:"glyphs,omitempty"`
	// Sides follow the order in which the warriors were given.
	Sides []Side `json:"sides"`
	// Status is the state that the sides share: "cycle to die 1486".
	Status string `json:"status,omitempty"`
	// Log is the account of the battle so far, in a game that keeps one.
	Log []Event `json:"log,omitempty"`
}

// A Side is one warrior's part of a [Frame].
type Side struct {
	// Player is its number, in a game whose programs name each other by one.
	Player int `json:"player,omitempty"`
	// Processes counts its processes or robots.
	Processes int `json:"processes"`
	// Cells lists where they are, each cell once.
	Cells []int `json:"cells"`
	// Status is whatever else a watcher wants to know: lives, health.
	Status string `json:"status,omitempty"`
}

// An Event is one line of a battle's log.
type Event struct {
	Tick int       `json:"tick"`
	Side int       `json:"side"`
	Kind EventKind `json:"kind"`
	// Text may quote a warrior, so a view must keep it as text.
	Text string `json:"text"`
	// Getter marks a line that only tells what a script read. Most lines do.
	Getter bool `json:"getter,omitempty"`
}

// EventKind tells the lines of a log apart.
type EventKind string

// The kinds of event.
const (
	Action      EventKind = "action"
	Warning     EventKind = "warning"
	Information EventKind = "info"
)

// Finish plays a replay to its end.
func Finish(replay Replay) Result {
	for replay.Step() {
	}
	return replay.Result()
}
