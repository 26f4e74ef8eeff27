package cluster

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/fxamacker/cbor/v2"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/evolve/evolve/internal/plumbing/text"
)

// offer keeps a task before the workers for as long as its answer is wanted. A run
// without cores of its own fails once it has had only faults for a while.
func (r *Runner) offer(caller context.Context, b *batch, index int) {
	if index >= len(b.tasks) {
		return // one of the run's own cores took the last
	}
	t, id := &b.tasks[index], newID()
	results := make(chan *nats.Msg, 16)
	subscription, err := r.link.conn.ChanSubscribe(resultSubject(r.id, id), results)
	if err != nil {
		<-t.ctx.Done() // the link has given up, which checkWaiting reports
		return
	}
	defer unsubscribe(subscription)
	var firstFault time.Time
	var jobsThen int64
	for try, overdue := 0, r.timing.overdue; t.ctx.Err() == nil; try++ {
		lost := *r.lost.Load()
		err = r.send(caller, b, t, id, lost)
		for waiting := err == nil; waiting; {
			answered := r.roster.answered()
			waiting = false
			select {
			case message := <-results:
				err = r.takeResult(b, index, message.Data)
				if err == nil && try == 0 {
					return
				}
			case <-time.After(overdue):
				// While others are answered, it may only be waiting its turn on a slow link.
				if waiting = r.roster.answered() > answered; !waiting {
					overdue *= 2
				}
			case <-lost:
			case <-t.ctx.Done():
			}
		}
		if err == nil || t.ctx.Err() != nil {
			continue
		}
		if !errors.Is(err, errQueueAway) {
			if jobs := r.roster.answered(); firstFault.IsZero() || jobs != jobsThen {
				firstFault, jobsThen = time.Now(), jobs
			}
			r.link.noticeOnce(err.Error())
			if r.cores == 0 && time.Since(firstFault) > 2*r.timing.lease {
				b.end(err)
			}
		}
		pause(t.ctx, r.timing.beat)
	}
	go r.queue.withdraw(id)
}

// errQueueAway is no one's fault, and passes once the link and the queue are restored.
var errQueueAway = errors.New("the queue is away")

// send queues a task, and reads the server's receipt.
func (r *Runner) send(caller context.Context, b *batch, t *task, id string, lost <-chan struct{}) error {
	ctx, cancel := context.WithCancel(t.ctx)
	defer cancel()
	go func() {
		select {
		case <-lost: // a server that has restarted will send no receipt
			cancel()
		case <-ctx.Done():
		}
	}()
	j := job{ID: id}
	var err error
	// Under the caller's context, a setup arrives even if that outlasts a batch.
	j.Setup, err = r.storeSetup(caller, b, t)
	if err == nil {
		j.Task, err = r.queue.pack(ctx, t.data)
	}
	if err == nil {
		data := asCBOR(j)
		err = r.link.upload(ctx, len(data), func(ctx context.Context) error {
			_, err := r.link.jetStream.Publish(ctx, jobSubject(r.id, id), data)
			return err
		})
	}
	switch {
	case err == nil:
		return nil
	case !r.link.conn.IsConnected(), errors.Is(err, context.Canceled), errors.Is(err, jetstream.ErrNoStreamResponse),
		errors.Is(err, jetstream.ErrStreamNotFound), errors.Is(err, jetstream.ErrBucketNotFound):
		return errQueueAway
	}
	return fmt.Errorf("the NATS server at %s would not take a job: %w", r.link.address, r.link.cause(err))
}

// storeSetup puts a batch's setup in the object store, unless it is there. Before
// the batch's first job, it empties the store if that holds more than is in use.
func (r *Runner) storeSetup(ctx context.Context, b *batch, t *task) (ref setupRef, err error) {
	r.storing.Lock()
	defer r.storing.Unlock()
	if err := t.ctx.Err(); err != nil {
		return ref, err
	}
	if r.setupsLost.Swap(false) {
		clear(r.setups)
	}
	ref, stored := r.setups[b.setupHash]
	if !b.sent && (r.queue.hasLeftovers.Swap(false) || !stored && len(r.setups) > 0) {
		clear(r.setups)
		stored, err = false, r.queue.purge(ctx, bucketPrefix)
	}
	b.sent = true
	if !stored && err == nil {
		ref.Digest = sha256.Sum256(b.setup)
		ref.Object, err = r.queue.put(ctx, b.setup)
		if err == nil {
			r.setups[b.setupHash] = ref
		}
	}
	return ref, err
}

func (r *Runner) takeResult(b *batch, index int, message []byte) error {
	var res result
	var answer []byte
	err := cbor.Unmarshal(message, &res)
	if res.Failure != "" {
		return fmt.Errorf("%s could not play a job: %s", r.roster.nameOf(res.Worker), text.Line(res.Failure))
	}
	if err == nil {
		answer, err = r.queue.unpack(b.tasks[index].ctx, res.Answer)
	}
	if err != nil {
		return fmt.Errorf("%s sent a malformed result: %s", r.roster.nameOf(res.Worker), text.Line(err.Error()))
	}
	if b.record(index, answer) {
		r.roster.credit(res)
	}
	return nil
}
