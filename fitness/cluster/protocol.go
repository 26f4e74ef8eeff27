package cluster

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/evolve/evolve/sim"
)

// protocol changes whenever a message changes form, or package fitness would
// answer some heat or bout otherwise. Machines that share a run must agree on it.
const protocol = 1

// Every run announces itself on one subject, and has the others to itself.
const (
	rollCallSubject = "evolve.runs"
	queuePrefix     = "evolve-"
	consumerName    = "workers"
)

func jobSubject(run string) string        { return "evolve.jobs." + run }
func resultSubject(run string) string     { return "evolve.results." + run }
func presenceSubject(run string) string   { return "evolve.presence." + run }
func transcriptSubject(run string) string { return "evolve.transcripts." + run }
func shelfSubject(run string) string      { return "evolve.shelf." + run }

// newID names a run or a worker, in letters that suit a subject.
func newID() string { return rand.Text()[:12] }

func validID(id string) bool {
	return id != "" && len(id) <= 64 && strings.Trim(id, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") == ""
}

// versions are what a run and its workers must share. They travel as JSON, in
// announcements and presences, which any version can read.
type versions struct {
	Simulator int `json:"simulator"`
	Protocol  int `json:"protocol"`
}

func ownVersions() versions { return versions{Simulator: sim.Version, Protocol: protocol} }

func (v versions) String() string {
	return fmt.Sprintf("simulator version %d and protocol %d", v.Simulator, v.Protocol)
}

// An announcement is a run's roll call. A worker answers it with its presence.
type announcement struct {
	Run      string   `json:"run"`
	Versions versions `json:"versions"`
	// Over is the last call whose jobs are no longer wanted.
	Over  int64 `json:"over"`
	Ended bool  `json:"ended,omitempty"`
}

type presence struct {
	Worker   string   `json:"worker"`
	Name     string   `json:"name"`
	Versions versions `json:"versions"`
	Cores    int      `json:"cores"`
	// Refusal is why it cannot serve the run.
	Refusal string `json:"refusal,omitempty"`
	Leaving bool   `json:"leaving,omitempty"`
}

func asJSON[T announcement | presence](message T) []byte {
	data, _ := json.Marshal(message) // these types cannot fail
	return data
}

// jobsHeld is how many jobs a worker takes at once: one for each core, and some
// that are there already when a core is done.
func jobsHeld(cores int) int { return cores + (cores+1)/2 }

// A ticket is a job as it lies in the queue.
type ticket struct {
	Call, Job int64
	// Task is a packed [task]. One that would not fit is left out, and lies on
	// the run's shelf.
	Task []byte
}

func (t *ticket) describe(w *wire) {
	integer(w, &t.Call)
	integer(w, &t.Job)
	w.bytes(&t.Task)
}

// A report is a worker's result for a job, or one piece of a large one.
type report struct {
	Worker string
	Job    int64
	Took   time.Duration
	// Failure is why there is no answer.
	Failure string
	Answer  piece // of a packed [answer]
}

func (r *report) describe(w *wire) {
	w.text(&r.Worker)
	integer(w, &r.Job)
	integer(w, &r.Took)
	w.text(&r.Failure)
	r.Answer.describe(w)
}

// A piece is as much of some bytes as fits in one message.
type piece struct {
	Offset, Total int
	Data          []byte
}

func (p *piece) describe(w *wire) {
	integer(w, &p.Offset)
	integer(w, &p.Total)
	w.bytes(&p.Data)
}

func (p *piece) end() int   { return p.Offset + len(p.Data) }
func (p *piece) last() bool { return p.end() >= p.Total }

func pieceOf(whole []byte, offset, room int) piece {
	return piece{Offset: offset, Total: len(whole), Data: whole[offset:min(offset+room, len(whole))]}
}

// room is the most bytes that a ticket or a piece may carry on this server.
func room(conn *nats.Conn) int {
	const envelope = 128
	return max(int(conn.MaxPayload())-envelope, 1)
}
