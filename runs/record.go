package runs

import (
	"time"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
)

// A Record is one generation, with all that must be stored in the same transaction. It names
// warriors by their serials.
type Record struct {
	Point
	Candidates, Battles int
	Took                time.Duration
	// Born are in the order of their serials, and Rescored are older warriors with a new rating.
	Born     []Birth
	Rescored []Rated
	Rejects  []Reject
	// Hall begins with the champion.
	Hall       []int64
	Elites     []NicheHolder
	Operators  []OperatorCount
	Checkpoint Checkpoint
	// Scores are the champion's, if it was measured, and Validation its rating on any such set.
	Scores     []Score
	Validation *fitness.Rating
	// Interventions bore on this generation. Those that are stored already, and the run's own
	// version, are passed over.
	Interventions []Intervention
	// Places are the champion's, as far as they are known without more battles.
	Places Places
	// Move is how the hill changed. The generation's ratings are on the new hill.
	Move *Move
	// Swap is likewise a change to another hill.
	Swap *Swap
	// Partners are the sparring partners that were made for this generation.
	Partners []Entrant
	// Exchange is the generator's answer whose children raced in this generation, if any.
	Exchange *Exchange
	// Dropped are dead warriors to delete, unless they were champion or have a stored child. Their
	// ancestors go likewise, but for the Living.
	Dropped, Living []int64
}

// Rated is a warrior and its rating on the hill.
type Rated struct {
	Serial int64
	Rating *fitness.Rating
}

// A Birth is a new row of the table warriors.
type Birth struct {
	Rated
	Island  int
	Origin  string
	Parents []int64
	// Genome is empty unless it is a design.
	Source, Code, Genome string
	Opcodes              []string
	Parts                []genome.PartUse
}

// A Reject is a row of the table rejects. Only a finisher has a rating.
type Reject struct {
	Origin, Source, Fate string
	Parents              []int64
	Battles              int
	Rating               *fitness.Rating
}

// A NicheHolder is the elite of a niche.
type NicheHolder struct {
	Serial int64
	Niche  int
}

// An OperatorCount is a row of the table operators.
type OperatorCount struct {
	Name                                         string
	Rate                                         float64
	Candidates, Battles, Survivors, Improvements int
}

// An Exchange is a request to a generator and its answer, each a line of JSON.
type Exchange struct {
	Request, Answer string
	// Refused counts the children that were passed over.
	Refused int
}

// A Move is a champion joining the hill, in the last seat.
type Move struct {
	Joined Entrant
	// Vacated is the seat of the opponent that left to make room, or -1.
	Vacated int
}

// Statistics describe the scores of the hall of fame, on the sample that selected it.
type Statistics struct {
	Best, Mean, StdDev float64
	// SampleBattles is the size of that sample. It is 0 for a generation of an earlier release,
	// whose Mean and StdDev are those of the population, on other samples than Best.
	SampleBattles int
}
