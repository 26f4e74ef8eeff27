package search

import (
	"math"

	"github.com/fxamacker/cbor/v2"

	"github.com/evolve/evolve/fitness"
)

// The first byte of a task says what it is. Any other is a [fitness.Remote]'s.
const (
	batchTag = 'b'
	legTag   = 'l'
)

var decoding, _ = cbor.DecOptions{MaxArrayElements: math.MaxInt32}.DecMode() // the options are valid

func encode(value any) []byte {
	encoded, _ := cbor.Marshal(value) // this package's types cannot fail
	return encoded
}

func encodeTask(tag byte, task any) []byte { return append([]byte{tag}, encode(task)...) }

// A legTask shares its candidate's code, and then its baseline's [sharedMember] if it has one.
// Its answer is a [fitness.Progress].
type legTask struct {
	_      struct{} `cbor:",toarray"`
	Sample fitness.Sample
	Leg    fitness.Leg
}

// A batchTask is a fixed amount of one island's evolution. It shares a [brief], the genomes of the
// elites, and then a [sharedMember] for each parent, best first. Its answer is a [batchResult].
type batchTask struct {
	_      struct{} `cbor:",toarray"`
	Stream int64
	// Founders is how many random candidates come first.
	Founders int
}

// A brief is what all the batches of a wave are told.
type brief struct {
	// Merits are those of the whole island, which has room for Size, and is breeding in
	// so many Batches at once.
	Merits        []merit
	Size, Batches int
	// MostParents is how many of its best warriors a batch breeds from.
	MostParents int
	// Rates are the operators' chances.
	Rates []float64
	// Children is the most candidates of a batch, or 0.
	Children int
	// Work is a batch's budget, and Price the mean work of a battle.
	Work, Price int64
}

type sharedMember struct {
	_        struct{} `cbor:",toarray"`
	Genome   savedGenome
	Evidence *fitness.Evidence
}

type batchResult struct {
	_ struct{} `cbor:",toarray"`
	// Children are those that finished above the bar, all others too if rejects are
	// kept, and last the one whose race the end of the batch interrupted.
	Children []child
	// Operators count the children whose race is over.
	Operators                     []operatorCount
	Candidates, Founders, Battles int
	// Work is that of the battles, and Spent what they and the breeding are charged.
	Work, Spent int64
}

type operatorCount struct {
	_                                                      struct{} `cbor:",toarray"`
	Operator, Candidates, Battles, Survivors, Improvements int
}

type child struct {
	_ struct{} `cbor:",toarray"`
	// Design is nil for a plain warrior.
	Code, Design []byte
	// Operator is an index, or -1 for a random child.
	Operator int
	// Parents count through the batch's parents and then its listed children, and ^i is the i-th elite.
	// The first is the baseline, which a random child has too.
	Parents  []int
	Niche    int
	Shape    uint64
	Fate     fitness.Fate
	Battles  int
	Evidence *fitness.Evidence // if it finished
	Admitted bool
	Open     *raceSoFar
}

type raceSoFar struct {
	Terms    fitness.Terms
	Progress fitness.Progress
}
