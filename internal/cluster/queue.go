package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	queuePrefix  = "evolve-"
	bucketPrefix = "OBJ_" + queuePrefix // of the stream behind an object store
	consumerName = "workers"

	// transferTimeout bounds the sending or fetching of one job, result or object.
	transferTimeout = 30 * time.Second
)

// A queue is what a run keeps on the server: a stream of jobs, the consumer that
// its workers share, and an object store.
type queue struct {
	link *Link
	run  string
}

// create makes the queue anew, in the first kind of storage that the server allows.
func (q *queue) create(ctx context.Context, lease time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	account, err := q.link.jetStream.AccountInfo(ctx)
	if err == nil {
		for _, place := range storageChoices(account) {
			err = q.createIn(ctx, place, lease)
			if err == nil {
				return nil
			}
		}
	}
	return fmt.Errorf("the NATS server at %s would not make a queue: %w", q.link.address, q.link.cause(err))
}

func (q *queue) createIn(ctx context.Context, place storage, lease time.Duration) error {
	if err := q.delete(ctx); err != nil {
		return err
	}
	stream, err := q.link.jetStream.CreateStream(ctx, jetstream.StreamConfig{
		Name: queuePrefix + q.run, Subjects: []string{jobSubject(q.run, "*")}, Storage: place.kind, MaxBytes: place.maxBytes,
		Retention: jetstream.WorkQueuePolicy, Discard: jetstream.DiscardNew,
		MaxAge: 10 * time.Minute, // so that a killed run's jobs soon take no room
	})
	if err != nil {
		return err
	}
	bucket := jetstream.ObjectStoreConfig{Bucket: queuePrefix + q.run, Storage: place.kind, MaxBytes: place.maxBytes}
	if _, err := q.link.jetStream.CreateObjectStore(ctx, bucket); err != nil {
		return err
	}
	// A missing permission for objects shows here, and not as a stall in each job.
	if _, err := q.put(ctx, nil); err != nil {
		return err
	}
	// The consumer comes last, so whoever finds it finds the rest.
	_, err = stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
		Durable: consumerName, AckPolicy: jetstream.AckExplicitPolicy, AckWait: lease,
		MaxAckPending: -1, MaxWaiting: 1 << 16,
	})
	return err
}

func (q *queue) consumer(ctx context.Context) (jetstream.Consumer, error) {
	return q.link.jetStream.Consumer(ctx, queuePrefix+q.run, consumerName)
}

// delete takes the jobs' stream last, since deleteAbandoned finds a queue by it.
func (q *queue) delete(ctx context.Context) error {
	for _, prefix := range []string{bucketPrefix, queuePrefix} {
		err := q.link.jetStream.DeleteStream(ctx, prefix+q.run)
		if err != nil && !errors.Is(err, jetstream.ErrStreamNotFound) {
			return err
		}
	}
	return nil
}

// add queues a job, and waits for the server's receipt. It calls sent as soon as a later job cannot pass it.
func (q *queue) add(ctx context.Context, j job, sent func()) error {
	data := asCBOR(j)
	return q.link.uploads.carry(ctx, len(data), func(ctx context.Context) error {
		receipt, err := q.link.jetStream.PublishAsync(jobSubject(q.run, j.ID), data, jetstream.WithRetryAttempts(0))
		sent()
		if err != nil {
			return err
		}
		select {
		case <-receipt.Ok():
			return nil
		case err := <-receipt.Err():
			return err
		case <-ctx.Done():
			return ctx.Err()
		}
	})
}

// purge takes a subject's messages out of the stream with that prefix.
func (q *queue) purge(ctx context.Context, prefix, subject string) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	stream, err := q.link.jetStream.Stream(ctx, prefix+q.run)
	if err != nil {
		return err
	}
	return stream.Purge(ctx, jetstream.WithPurgeSubject(subject))
}

// withdraw takes a job out of the queue, and stops whoever plays it. If it fails,
// a worker plays the job for nothing.
func (q *queue) withdraw(ctx context.Context, job string) {
	_ = q.purge(ctx, queuePrefix, jobSubject(q.run, job))
	_ = q.link.conn.Publish(withdrawnSubject(q.run, job), nil)
}

// deleteAbandoned deletes the queues of runs that were killed, which no longer
// listen for workers. A run that was only cut off makes its queue again.
func (l *Link) deleteAbandoned(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for name := range l.jetStream.StreamNames(ctx, jetstream.WithStreamListSubject(jobSubject("*", "*"))).Name() {
		if run, ours := strings.CutPrefix(name, queuePrefix); ours {
			if _, err := l.conn.RequestWithContext(ctx, presenceSubject(run), nil); errors.Is(err, nats.ErrNoResponders) {
				_ = (&queue{link: l, run: run}).delete(ctx) // the next run tries again
			}
		}
	}
}
