package cluster

import (
	"crypto/rand"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/fxamacker/cbor/v2"

	"github.com/evolve/evolve/fitness"
)

// Every run announces itself on one subject, and has the others to itself.
const rollCallSubject = "evolve.runs"

func presenceSubject(run string) string       { return "evolve.presence." + run }
func jobSubject(run, job string) string       { return "evolve.jobs." + run + "." + job }
func resultSubject(run, job string) string    { return "evolve.results." + run + "." + job }
func sharedSubject(run, job string) string    { return "evolve.shared." + run + "." + job }
func withdrawnSubject(run, job string) string { return "evolve.withdrawn." + run + "." + job }

func jobOf(subject string) string { return subject[strings.LastIndexByte(subject, '.')+1:] }

// These are all the permissions that a run or a worker needs.
const (
	publishSubjects   = "evolve.> $JS.API.> $JS.ACK.> $JS.FC.> $O.> _INBOX.>"
	subscribeSubjects = "evolve.> _INBOX.>"
)

// newID names a run, a worker, a job or an object, in letters that suit a subject.
func newID() string { return rand.Text()[:12] }

func validID(id string) bool {
	return id != "" && len(id) <= 64 && strings.Trim(id, "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567") == ""
}

// An announcement is a run's roll call. A worker replies with its presence.
type announcement struct {
	Run   string `json:"run"`
	Build string `json:"build"`
	Ended bool   `json:"ended,omitempty"`
}

type presence struct {
	Worker string `json:"worker"`
	Name   string `json:"name"`
	Build  string `json:"build"`
	Cores  int    `json:"cores"`
	// Slots is how many jobs it would hold at once.
	Slots int `json:"slots"`
	// Refusal is why it cannot serve the run.
	Refusal string `json:"refusal,omitempty"`
	Leaving bool   `json:"leaving,omitempty"`
}

func buildMismatch(run, worker string) string {
	return fmt.Sprintf("the run and the worker were built from different code (%.12q and %.12q): "+
		"use the same version of evolve on every machine", run, worker)
}

// A job is a [bundle] as it lies in the queue.
type job struct {
	ID     string
	Setup  setupRef
	Bundle payload
}

// A setupRef says where a setup is. Workers know it again by its digest.
type setupRef struct {
	Object string
	Digest fitness.Digest
}

// A result is a worker's reply to a job.
type result struct {
	Worker  string
	Battles int64
	Time    time.Duration // on a core
	Answers payload
	Failure string // why there are none
}

// A sharedReply is the run's to a worker that lacks some of a job's shared bytes.
type sharedReply struct {
	Shared      payload
	IsWithdrawn bool
	Failure     string
}

// A payload is compressed CBOR, or the name of the object that holds it.
type payload struct {
	Data   []byte
	Object string
}

func asJSON[T announcement | presence](message T) []byte {
	data, _ := json.Marshal(message) // these types cannot fail
	return data
}

func asCBOR(message any) []byte {
	data, _ := cbor.Marshal(message) // this package's types cannot fail
	return data
}
