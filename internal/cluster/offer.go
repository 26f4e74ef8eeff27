package cluster

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/fxamacker/cbor/v2"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/evolve/evolve/internal/plumbing/text"
)

// An offer is the run's side of a job.
type offer struct {
	id      string
	call    *call
	tasks   []task
	bundle  bundle
	turn    turn
	results chan []byte
	objects []string // in which it was sent

	open   int             // tasks with no answer
	ctx    context.Context // done once no answer is wanted
	cancel context.CancelFunc
}

// fillQueue makes jobs of the oldest tasks, until there are as many as the workers
// would hold, and some to wait for them on the server.
func (r *Runner) fillQueue() {
	cores, slots := r.roster.capacity()
	wanted := slots + spareJobs(cores, r.link.uploads.roundTrip(), jobLength)
	for c := r.nextCall(); c != nil && len(r.offers) < wanted; c = r.nextCall() {
		tasks := c.take(r.jobSize(c, r.cores+cores))
		o := &offer{
			id: newID(), call: c, tasks: tasks, bundle: newBundle(tasks, r.queued),
			turn: r.sending.next(), results: make(chan []byte, 16), open: len(tasks),
		}
		o.ctx, o.cancel = context.WithCancel(c.ctx)
		for i := range tasks {
			tasks[i].offer = o
		}
		r.offers[o.id] = o
		r.running.Go(func() { r.runOffer(o) })
	}
}

// runOffer has a job answered, and then clears it off the server.
func (r *Runner) runOffer(o *offer) {
	mayBeQueued := r.keepOffering(o)
	o.turn.end()
	r.mutex.Lock()
	delete(r.offers, o.id)
	r.fillQueue()
	r.mutex.Unlock()
	if mayBeQueued {
		r.queue.withdraw(r.ctx, o.id)
	}
	for range len(o.results) {
		r.discardResult(<-o.results)
	}
	for _, object := range o.objects {
		r.queue.remove(r.ctx, object)
	}
}

// keepOffering keeps a job before the workers for as long as an answer is wanted. A run
// without cores of its own fails once it has had only faults for a while.
func (r *Runner) keepOffering(o *offer) (mayBeQueued bool) {
	var firstFault time.Time
	var jobsThen int64
	for try, overdue := 0, r.timing.overdue; o.ctx.Err() == nil; try++ {
		mayBeQueued = true
		epoch := r.currentEpoch()
		err := r.send(epoch, o)
		for waiting := err == nil; waiting; {
			answered := r.roster.answered()
			waiting = false
			select {
			case message := <-o.results:
				err = r.takeResult(o, message)
				if err == nil && try == 0 {
					return false
				}
			case <-time.After(overdue):
				// While others are answered, it may only be waiting its turn on a slow link.
				if waiting = r.roster.answered() > answered; !waiting {
					overdue *= 2
				}
			case <-epoch.Done():
			case <-o.ctx.Done():
			}
		}
		if err == nil || o.ctx.Err() != nil {
			continue
		}
		if !errors.Is(err, errQueueAway) {
			if jobs := r.roster.answered(); firstFault.IsZero() || jobs != jobsThen {
				firstFault, jobsThen = time.Now(), jobs
			}
			r.link.noticeOnce(err.Error())
			if r.cores == 0 && time.Since(firstFault) > 2*r.timing.lease {
				o.call.end(err)
			}
		}
		pause(o.ctx, r.timing.beat)
	}
	return mayBeQueued
}

// errQueueAway is no one's fault, and passes once the link and the queue are restored.
var errQueueAway = errors.New("the queue is away")

// send queues a job, and reads the server's receipt. It waits for that even if the job is no
// longer wanted, so that a withdrawal finds it, but not past the epoch: a restarted server sends none.
func (r *Runner) send(epoch context.Context, o *offer) error {
	defer o.turn.end()
	j := job{ID: o.id}
	var err error
	if j.Setup, err = r.storeSetup(o); err == nil {
		j.Bundle, err = r.queue.pack(epoch, o.bundle)
	}
	if err == nil {
		o.turn.wait()
		if err = r.queue.add(epoch, j, o.turn.end); err != nil {
			r.queue.remove(r.ctx, j.Bundle.Object)
		}
	}
	switch {
	case err == nil:
		o.objects = append(o.objects, j.Bundle.Object)
		return nil
	case !r.link.conn.IsConnected(), errors.Is(err, context.Canceled), errors.Is(err, nats.ErrDisconnected),
		errors.Is(err, jetstream.ErrNoStreamResponse), errors.Is(err, jetstream.ErrStreamNotFound), errors.Is(err, jetstream.ErrBucketNotFound):
		return errQueueAway
	}
	return fmt.Errorf("the NATS server at %s would not take a job: %w", r.link.address, r.link.cause(err))
}

func (r *Runner) routeResult(message *nats.Msg) {
	r.mutex.Lock()
	o := r.offers[jobOf(message.Subject)]
	isWanted := o != nil && len(o.results) < cap(o.results)
	if isWanted {
		o.results <- message.Data
	}
	r.mutex.Unlock()
	if !isWanted {
		r.discardResult(message.Data)
	}
}

func (r *Runner) discardResult(message []byte) {
	var res result
	if cbor.Unmarshal(message, &res) == nil {
		r.queue.remove(r.ctx, res.Answers.Object)
	}
}

func (r *Runner) takeResult(o *offer, message []byte) error {
	var res result
	var answers [][]byte
	err := cbor.Unmarshal(message, &res)
	if res.Failure != "" {
		return fmt.Errorf("%s could not play a job: %s", r.roster.nameOf(res.Worker), text.Line(res.Failure))
	}
	if err == nil {
		err = r.queue.unpack(o.ctx, res.Answers, &answers)
		r.queue.remove(r.ctx, res.Answers.Object)
	}
	if err == nil && len(answers) != len(o.tasks) {
		err = errors.New("it has the wrong number of answers")
	}
	if err != nil {
		return fmt.Errorf("%s sent a malformed result: %s", r.roster.nameOf(res.Worker), text.Line(err.Error()))
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if o.open > 0 {
		r.roster.credit(res)
	}
	if !o.tasks[0].isPlain() {
		r.taskTime = smooth(r.taskTime, res.Time/time.Duration(len(answers)))
	}
	for i, answer := range answers {
		o.tasks[i].record(answer)
	}
	return nil
}
