package generator

import (
	"context"
	"errors"
	"io"
	"time"
)

const (
	// timeToSave is what a generator has from the end of its input, when nobody is in a hurry.
	timeToSave = 10 * time.Second
	// moment is what it has for each step of being stopped, so that Ctrl-C takes under a second.
	moment = 300 * time.Millisecond
)

// End closes the generator's input, and lets it finish its work. It fails if the generator has
// shown that it cannot answer. Any other trouble is only noticed, since the run has lost nothing.
func (p *Process) End(ctx context.Context) error {
	defer p.Close()
	if p.Failed() {
		return p.explain(p.pending.err)
	}
	p.endInput()
	// It sees the end of its input only after the request in hand.
	deadline := time.Now().Add(timeToSave)
	if p.Busy() && !isClosed(p.pending.done) {
		deadline = deadline.Add(2 * p.slowest)
	}
	exited := p.waitAloud(ctx, p.exited, deadline, "to end")
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if p.Busy() && wait(ctx, p.pending.done, moment) {
		if err := p.pending.err; err != nil && !errors.Is(err, io.EOF) && !p.answered {
			return p.explain(err)
		}
		p.answered = p.answered || p.pending.err == nil
	}
	switch {
	case !exited:
		p.notice(p.fault("did not end when its input did, and is being stopped").Error())
	case p.command.ProcessState.Success():
	case !p.answered:
		return p.explain(io.EOF)
	default:
		p.notice(p.fault("failed as it ended (%v)", p.command.ProcessState).Error())
	}
	return nil
}

// Close ends the generator in a hurry, with all that it started.
func (p *Process) Close() {
	if p.closed {
		return
	}
	p.closed = true
	p.endInput()
	ctx := context.Background()
	stop(p.command, wait(ctx, p.exited, moment), func() { wait(ctx, p.exited, moment) })
	wait(ctx, p.exited, timeToSave) // only one that runs as another user can outlast this
	p.input.Close()
	go p.output.Close() // on Windows this waits for a read
}

// endInput lets the last request through whole, and keeps what is printed after its answer from blocking.
func (p *Process) endInput() {
	last := p.pending
	go func() {
		p.writing.Wait()
		p.input.Close()
	}()
	go func() {
		if last != nil {
			<-last.done
		}
		_, _ = io.Copy(io.Discard, p.output)
	}()
}
