// Package generator talks to a program that proposes children: one line of JSON to its
// standard input, and one back from its standard output.
package generator

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
)

// The limits on one answer.
const (
	MaxBytes    = 8 << 20
	MaxChildren = 1000
)

// A Request asks for about Count children.
type Request struct {
	Rules string `json:"rules"`
	Count int    `json:"count"`
	// Seed follows from the run's seed and the generation. A generator that draws its chance
	// from it gives a resumed run the answers that an unbroken one got.
	Seed    int64    `json:"seed"`
	Parents []Parent `json:"parents"`
}

// A Parent is one of the run's best warriors.
type Parent struct {
	ID       int64     `json:"id"`
	Source   string    `json:"source"`
	Score    float64   `json:"score"`
	Matchups []Matchup `json:"matchups"`
}

// A Matchup is a parent's results against one opponent.
type Matchup struct {
	Opponent string `json:"opponent"`
	fitness.Tally
}

// A Child is a proposal, with the ids of the parents that it was made from.
type Child struct {
	Source  string  `json:"source"`
	Parents []int64 `json:"parents"`
}

// An Answer is a generator's line, and the children in it.
type Answer struct {
	Line     string
	Children []Child
}

// A Process is a running generator. It has at most one request at a time.
type Process struct {
	command *exec.Cmd
	stop    context.CancelFunc
	input   io.WriteCloser
	output  *bufio.Scanner
	said    tailBuffer
	replies chan reply // nil unless a request is waiting for its answer
	asked   time.Time
}

type reply struct {
	line string
	err  error
}

// Start runs a command line in the system's shell.
func Start(commandLine string) (p *Process, err error) {
	shell := []string{"sh", "-c"}
	if runtime.GOOS == "windows" {
		shell = []string{"cmd", "/C"}
	}
	ctx, stop := context.WithCancel(context.Background())
	p = &Process{command: exec.CommandContext(ctx, shell[0], shell[1], commandLine), stop: stop}
	p.command.Stderr, p.command.WaitDelay = &p.said, time.Second
	killTogether(p.command)
	p.input, err = p.command.StdinPipe()
	output, outputErr := p.command.StdoutPipe()
	err = errors.Join(err, outputErr)
	if err == nil {
		err = p.command.Start()
	}
	if err != nil {
		stop()
		return nil, fmt.Errorf("the generator did not start: %w", err)
	}
	p.output = bufio.NewScanner(output)
	p.output.Buffer(nil, MaxBytes)
	return p, nil
}

// Close ends the generator, and all that it started.
func (p *Process) Close() {
	p.stop()
	_ = p.command.Wait() // it was killed, or has been reported
}

// Busy reports whether a request is waiting for its answer.
func (p *Process) Busy() bool { return p.replies != nil }

// Ask sends a request's JSON, and returns at once.
func (p *Process) Ask(request string) {
	replies := make(chan reply, 1)
	p.replies, p.asked = replies, time.Now()
	// A generator that has died shows as the end of its output.
	go io.WriteString(p.input, request+"\n") //nolint:errcheck
	go func() {
		for p.output.Scan() {
			if line := strings.TrimSpace(p.output.Text()); line != "" {
				replies <- reply{line: line}
				return
			}
		}
		replies <- reply{err: errors.Join(p.output.Err(), io.EOF)}
	}()
}

// Await gives the answer to the last request, which may take so long from the asking.
func (p *Process) Await(ctx context.Context, limit time.Duration) (Answer, error) {
	var r reply
	select {
	case r = <-p.replies:
	default: // an answer that is there counts, however late it is fetched
		select {
		case r = <-p.replies:
		case <-ctx.Done():
			return Answer{}, ctx.Err()
		case <-time.After(time.Until(p.asked.Add(limit))):
			const hint = "does it flush its output after each line?"
			return Answer{}, p.fault("gave no answer within the generator_timeout of %v: %s", limit, hint)
		}
	}
	p.replies = nil
	switch {
	case errors.Is(r.err, bufio.ErrTooLong):
		return Answer{}, p.fault("wrote a line over the limit of %d MiB", MaxBytes>>20)
	case r.err != nil:
		p.Close()
		return Answer{}, p.fault("ended without answering (%v)", p.command.ProcessState)
	}
	var answer struct{ Children *[]Child }
	if err := json.Unmarshal([]byte(r.line), &answer); err != nil || answer.Children == nil {
		printed := text.Clip(text.Line(r.line), 200)
		return Answer{}, p.fault(`printed a line that is not {"children":[{"source":"…"}]}: %s`, printed)
	} else if len(*answer.Children) > MaxChildren {
		return Answer{}, p.fault("proposed %d children, over the limit of %d", len(*answer.Children), MaxChildren)
	}
	return Answer{r.line, *answer.Children}, nil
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
