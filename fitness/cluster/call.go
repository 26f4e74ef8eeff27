package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/evolve/evolve/internal/text"
)

// A call is one Race or Play, on its way to an answer. Only the caller's
// goroutine touches it. Others reach it through its channels.
type call struct {
	*Runner
	task   task
	answer answer
	cost   *cost

	next, left int    // the first item that no job has, and the units from there on
	open       []*job // oldest first
	queued     int    // the open jobs that went to the queue
	strays     bool   // a worker may hold a job that has been answered
	idle       int    // of the run's own cores
	waiting    bool   // for a worker, and has said so
	faulty     time.Time

	arrivals chan arrival
	played   chan localResult
	ended    chan struct{}
}

// A job is a stretch of a call's items.
type job struct {
	number          int64
	from, to, units int

	cancel context.CancelFunc // set once this machine plays it

	ticket   []byte // set once it is queued
	bytes    int    // of its task
	sent     time.Time
	resends  int
	partials map[string][]byte // the pieces so far of each worker's answer
}

type arrival struct {
	report
	err error
}

type localResult struct {
	job    *job
	answer answer
	took   time.Duration
	err    error
}

// share has a task played, here and by workers.
func (r *Runner) share(ctx context.Context, t task, cost *cost) (answer, error) {
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
	case <-ctx.Done():
		return answer{}, ctx.Err()
	}
	c := &call{
		Runner: r, task: t, answer: t.blankAnswer(), cost: cost, idle: r.cores,
		arrivals: make(chan arrival), played: make(chan localResult), ended: make(chan struct{}),
	}
	for item := range t.items() {
		c.left += t.units(item)
	}
	r.current.Store(c)
	defer c.end()
	return c.answer, c.run(ctx)
}

func (c *call) run(ctx context.Context) (err error) {
	ticker := time.NewTicker(c.timing.beat)
	defer ticker.Stop()
	for err == nil && (c.next < c.task.items() || len(c.open) > 0) {
		c.deal(ctx)
		select {
		case result := <-c.played:
			err = c.takeLocal(result)
		case arrived := <-c.arrivals:
			err = c.takeRemote(arrived)
		case <-c.joined:
		case <-c.lost:
			c.resend(func(*job) bool { return true })
		case <-ticker.C:
			err = c.review()
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}

// end stops whoever still plays for the call.
func (c *call) end() {
	close(c.ended)
	c.current.Store(nil)
	c.over.Add(1)
	for len(c.open) > 0 {
		c.strays = c.strays || c.open[0].ticket != nil
		c.close(c.open[0])
	}
	if c.strays {
		c.announce(announcement{}, "")
	}
	for ; c.idle < c.cores; c.idle++ {
		<-c.played // the caller may change the task once it has its answer
	}
}

// deal gives every core with nothing to do a job, and every worker its next ones.
func (c *call) deal(ctx context.Context) {
	cores, held := c.roster.capacity()
	for c.next < c.task.items() && c.idle > 0 {
		c.playHere(ctx, c.cut(cores+c.cores))
	}
	for c.next < c.task.items() && c.queued < held {
		c.enqueue(c.cut(cores + c.cores))
	}
	// With nothing left to cut, idle cores race the workers, so a slow or dead one
	// costs little. The newest jobs are the least likely to have been begun.
	for i := len(c.open) - 1; i >= 0 && c.idle > 0; i-- {
		if c.open[i].cancel == nil {
			c.playHere(ctx, c.open[i])
		}
	}
}

// cut opens the next job.
func (c *call) cut(cores int) *job {
	c.jobs++
	j := &job{number: c.jobs, from: c.next}
	for size := c.cost.nextJob(c.left, cores); c.next < c.task.items() && (j.units == 0 || float64(j.units) < size); c.next++ {
		j.units += c.task.units(c.next)
	}
	j.to = c.next
	c.left -= j.units
	c.open = append(c.open, j)
	return j
}

// settle takes the first answer to a job. No later one is looked at.
func (c *call) settle(j *job, a answer, took time.Duration) {
	c.answer.fill(j.from, a)
	c.cost.learn(took, j.units)
	c.close(j)
}

func (c *call) close(j *job) {
	c.open = slices.DeleteFunc(c.open, func(open *job) bool { return open == j })
	if j.cancel != nil {
		j.cancel()
	}
	if j.ticket != nil {
		c.queued--
		c.shelf.items.Delete(taskName(j.number))
	}
}

func (c *call) playHere(ctx context.Context, j *job) {
	ctx, j.cancel = context.WithCancel(ctx)
	c.idle--
	part := c.task.slice(j.from, j.to)
	go func() {
		began := time.Now()
		a, err := part.play(ctx, c.pool)
		c.played <- localResult{j, a, time.Since(began), err}
	}()
}

func (c *call) takeLocal(result localResult) error {
	c.idle++
	if !slices.Contains(c.open, result.job) {
		return nil
	}
	if result.err == nil {
		c.strays = c.strays || result.job.ticket != nil
		c.settle(result.job, result.answer, result.took)
	}
	return result.err
}

func (c *call) enqueue(j *job) {
	if c.task.racing && digestOf(c.task.heat.Hill) != c.shelvedHill {
		c.shelf.items.Delete(c.shelvedHill)
		c.shelvedHill = digestOf(c.task.heat.Hill)
		c.shelf.items.Store(c.shelvedHill, packHill(c.task.heat.Hill))
	}
	t := ticket{Call: c.over.Load() + 1, Job: j.number, Task: packTask(c.task.slice(j.from, j.to))}
	if j.bytes = len(t.Task); j.bytes > room(c.link.conn) {
		c.shelf.items.Store(taskName(j.number), t.Task)
		t.Task = nil
	}
	j.ticket = pack(t.describe)
	c.queued++
	c.send(j)
}

// send waits for no receipt: a job that does not arrive is sent again once the
// link or the queue has been mended, or when it is overdue.
func (c *call) send(j *job) {
	j.sent = time.Now()
	_ = c.link.conn.Publish(jobSubject(c.id), j.ticket)
}

func (c *call) resend(due func(*job) bool) {
	for _, j := range c.open {
		if j.ticket != nil && due(j) {
			c.strays = true
			c.send(j)
		}
	}
}

// review looks at a call that is taking a while.
func (c *call) review() error {
	c.resend(func(j *job) bool {
		overdue := time.Since(j.sent) > c.timing.overdue<<j.resends
		if overdue {
			j.resends++
		}
		return overdue
	})
	waiting := c.Status().Waiting
	if waiting && !c.waiting {
		c.link.notice("waiting for a worker to join at " + c.link.address)
	}
	if c.waiting = waiting; c.cores == 0 && c.link.conn.IsClosed() {
		return c.link.broken()
	}
	return nil
}

func (c *call) takeRemote(arrived arrival) error {
	if arrived.err != nil {
		return c.fault(fmt.Sprintf("a worker sent a malformed result: %v", arrived.err))
	}
	if arrived.Failure != "" {
		return c.fault(fmt.Sprintf("%s could not play a job: %s", c.roster.nameOf(arrived.Worker), text.Line(arrived.Failure)))
	}
	index := slices.IndexFunc(c.open, func(j *job) bool { return j.number == arrived.Job })
	if index < 0 {
		return nil
	}
	j := c.open[index]
	packed := j.gather(arrived.Worker, arrived.Answer)
	if !arrived.Answer.last() {
		return nil
	}
	a, err := unpackAnswer(packed, c.game, c.task.slice(j.from, j.to))
	if err != nil {
		return c.fault(fmt.Sprintf("%s sent a malformed result: %v", c.roster.nameOf(arrived.Worker), err))
	}
	c.faulty = time.Time{}
	c.roster.credit(arrived.Worker, a.battles(), j.bytes+len(packed), arrived.Took)
	c.settle(j, a, arrived.Took)
	return nil
}

// gather adds a piece to a worker's answer. If one was lost, the checksum shows it.
func (j *job) gather(worker string, p piece) []byte {
	if j.partials == nil {
		j.partials = map[string][]byte{}
	}
	if p.Offset == 0 {
		j.partials[worker] = p.Data
	} else {
		j.partials[worker] = append(j.partials[worker], p.Data...)
	}
	return j.partials[worker]
}

// fault leaves the job open, for this machine or another try. A run without cores
// of its own fails once it has had only faults for a while.
func (c *call) fault(message string) error {
	if c.faulty.IsZero() {
		c.faulty = time.Now()
	}
	if c.cores == 0 && time.Since(c.faulty) > 2*c.timing.lease {
		return errors.New(message)
	}
	c.complain(message)
	return nil
}
