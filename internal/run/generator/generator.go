// Package generator talks to a program that proposes children: one line of JSON to its
// standard input, and one back from its standard output.
package generator

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/evolve/evolve/internal/plumbing/text"
)

// A Process is a running generator. It has at most one request at a time.
type Process struct {
	command *exec.Cmd
	exited  chan struct{}
	input   io.WriteCloser
	writing sync.WaitGroup
	output  *os.File
	lines   *bufio.Scanner
	said    tailBuffer
	notice  func(message string)
	closed  bool

	pending *exchange // nil unless a request is waiting for its answer
	// answered says that it has given a sound answer, and slowest is the longest that one took.
	answered bool
	slowest  time.Duration
}

// An exchange is one request. All but the time of asking is set once done is closed.
type exchange struct {
	asked  time.Time
	done   chan struct{}
	took   time.Duration
	answer Answer
	err    error // io.EOF if the output ended first
}

// Start runs a command line in the system's shell. Notice is told of long waits.
func Start(commandLine string, notice func(message string)) (*Process, error) {
	p := &Process{command: inShell(commandLine), exited: make(chan struct{}), notice: notice}
	if err := p.start(); err != nil {
		return nil, fmt.Errorf("the generator did not start: %w", err)
	}
	p.lines = bufio.NewScanner(p.output)
	p.lines.Buffer(nil, MaxBytes)
	go func() {
		_ = p.command.Wait() // its state tells how it ended
		close(p.exited)
	}()
	return p, nil
}

func (p *Process) start() error {
	// Wait would close the pipe of StdoutPipe, perhaps with an answer still in it.
	output, itsEnd, err := os.Pipe()
	if err != nil {
		return err
	}
	defer itsEnd.Close()
	p.output, p.command.Stdout, p.command.Stderr, p.command.WaitDelay = output, itsEnd, &p.said, time.Second
	if p.input, err = p.command.StdinPipe(); err == nil {
		err = p.command.Start()
	}
	if err != nil {
		output.Close()
	}
	return err
}

// Busy reports whether a request is waiting for its answer.
func (p *Process) Busy() bool { return p.pending != nil }

// Failed reports whether [Process.Await] has a fault to give at once.
func (p *Process) Failed() bool { return p.Busy() && isClosed(p.pending.done) && p.pending.err != nil }

// Ask sends a request's JSON, and returns at once.
func (p *Process) Ask(request string) {
	e := &exchange{asked: time.Now(), done: make(chan struct{})}
	p.pending = e
	// A generator that has died shows as the end of its output.
	p.writing.Go(func() { _, _ = io.WriteString(p.input, request+"\n") })
	go func() {
		e.answer, e.err = p.read()
		e.took = time.Since(e.asked)
		close(e.done)
	}()
}

func (p *Process) read() (Answer, error) {
	for p.lines.Scan() {
		if line := strings.TrimSpace(p.lines.Text()); line != "" {
			return parseAnswer(line)
		}
	}
	if errors.Is(p.lines.Err(), bufio.ErrTooLong) {
		return Answer{}, fmt.Errorf("wrote a line over the limit of %d MiB", MaxBytes>>20)
	}
	return Answer{}, io.EOF
}

// Await gives the answer to the last request, which may take so long from the asking.
func (p *Process) Await(ctx context.Context, limit time.Duration) (Answer, error) {
	e := p.pending
	if !p.waitAloud(ctx, e.done, e.asked.Add(limit), "to answer") {
		if ctx.Err() != nil {
			return Answer{}, ctx.Err()
		}
		return Answer{}, p.fault("gave no answer within the generator_timeout of %v: %s", limit, flushHint)
	} else if e.err != nil {
		return Answer{}, p.explain(e.err)
	}
	p.pending, p.answered, p.slowest = nil, true, max(p.slowest, e.took)
	return e.answer, nil
}

const flushHint = "does it flush its output after each line?"

// waitAloud is [wait], and says what for if that takes long.
func (p *Process) waitAloud(ctx context.Context, done <-chan struct{}, deadline time.Time, what string) bool {
	const silently = time.Second
	if !wait(ctx, done, min(silently, time.Until(deadline))) && ctx.Err() == nil && time.Until(deadline) > 0 {
		p.notice(fmt.Sprintf("waiting for the generator %s, for up to %v", what, time.Until(deadline).Round(time.Second)))
	}
	return wait(ctx, done, time.Until(deadline))
}

// wait reports whether done is closed in time. If it is closed already that counts, however late.
func wait(ctx context.Context, done <-chan struct{}, limit time.Duration) bool {
	select {
	case <-done:
	case <-ctx.Done():
	case <-time.After(limit):
	}
	return isClosed(done)
}

func isClosed(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	default:
		return false
	}
}

// explain ends a generator whose answer went wrong, so that all it had to say is there.
func (p *Process) explain(err error) error {
	p.Close()
	switch {
	case !errors.Is(err, io.EOF):
		return p.fault("%v", err)
	case !isClosed(p.exited):
		return p.fault("closed its output without answering")
	}
	return p.fault("ended without answering (%v)", p.command.ProcessState)
}

func (p *Process) fault(format string, args ...any) error {
	message := "the generator " + fmt.Sprintf(format, args...)
	if said := p.said.String(); said != "" {
		message += "\nIts standard error ended with:\n" + text.Block(said)
	}
	return errors.New(message)
}

// tailBuffer keeps the end of what is written to it.
type tailBuffer struct {
	mutex sync.Mutex
	end   []byte
}

func (w *tailBuffer) Write(chunk []byte) (int, error) {
	const kept = 2000
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.end = append(w.end, chunk...)
	w.end = w.end[max(len(w.end)-kept, 0):]
	return len(chunk), nil
}

func (w *tailBuffer) String() string {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return strings.TrimSpace(string(w.end))
}
