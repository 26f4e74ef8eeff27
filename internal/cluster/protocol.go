package cluster

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/evolve/evolve/fitness"
)

const (
	// allSubjects is all that a run or a worker must be allowed to publish and subscribe to.
	allSubjects = "evolve.>"
	// Every run announces itself on one subject, and has the others to itself.
	rollCallSubject = "evolve.runs"
	checkSubject    = "evolve.check"
)

func presenceSubject(run string) string       { return "evolve.presence." + run }
func jobSubject(run, worker string) string    { return "evolve.jobs." + run + "." + worker }
func resultSubject(run, worker string) string { return "evolve.results." + run + "." + worker }

// newID names a run or a worker, in letters that suit a subject.
func newID() string { return rand.Text()[:12] }

func validID(id string) bool {
	return id != "" && len(id) <= 64 && strings.Trim(id, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") == ""
}

// An announcement is a run's roll call. A worker replies with its presence.
type announcement struct {
	Run   string `json:"run"`
	Build string `json:"build"`
	// Clock is the run's age. A reply repeats it, which times the round trip.
	Clock time.Duration `json:"clock"`
	Ended bool          `json:"ended,omitempty"`
}

type presence struct {
	Worker string        `json:"worker"`
	Name   string        `json:"name"`
	Build  string        `json:"build"`
	Cores  int           `json:"cores"`
	Clock  time.Duration `json:"clock"`
	// Lost is the last session that it has had to give up.
	Lost int64 `json:"lost,omitempty"`
	// Refusal is why it cannot serve the run.
	Refusal string `json:"refusal,omitempty"`
	Leaving bool   `json:"leaving,omitempty"`
}

func asJSON[T announcement | presence](message T) []byte {
	data, _ := json.Marshal(message) // these types cannot fail
	return data
}

func buildMismatch(run, worker string) string {
	return fmt.Sprintf("the run and the worker were built from different code (%.12q and %.12q): "+
		"use the same version of evolve on every machine", run, worker)
}

// A job is all that a run has for a worker at one time. Its fields take effect in their order.
type job struct {
	_ struct{} `cbor:",toarray"`
	// Keep are shared bytes that the worker lacks. A session numbers them from 0.
	Keep  []*fitness.Shared
	Tasks []packedTask
	// Forget are the numbers of shared bytes, and Withdrawn those of calls that are over.
	Forget, Withdrawn []int
}

// A taskID is a call's number, and a place among its tasks.
type taskID struct {
	_           struct{} `cbor:",toarray"`
	Call, Index int
}

// A packedTask has numbers in place of its setup and its shared bytes.
type packedTask struct {
	_      struct{} `cbor:",toarray"`
	ID     taskID
	Setup  int
	Shared []int
	Data   []byte
}

// A result is what became of a task on a worker. Every task has one.
type result struct {
	_       struct{} `cbor:",toarray"`
	ID      taskID
	Answer  []byte
	Battles int
	Took    time.Duration
	// Failure or IsWithdrawn says why there is no answer.
	Failure     string
	IsWithdrawn bool
}
