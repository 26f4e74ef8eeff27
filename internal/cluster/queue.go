package cluster

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	queuePrefix  = "evolve-"
	bucketPrefix = "OBJ_" + queuePrefix // of the stream behind an object store
	consumerName = "workers"

	// transferTimeout bounds the sending or fetching of one task, answer or setup.
	transferTimeout = 30 * time.Second
)

// A queue is what a run keeps on the server: a stream of jobs, the consumer that
// its workers share, and an object store.
type queue struct {
	link *Link
	run  string
	// hasLeftovers says that the object store holds more than setups.
	hasLeftovers atomic.Bool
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
	// A missing permission for objects shows here, and not as a stall in each batch.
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

// purge empties the stream with that prefix.
func (q *queue) purge(ctx context.Context, prefix string, options ...jetstream.StreamPurgeOpt) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	stream, err := q.link.jetStream.Stream(ctx, prefix+q.run)
	if err != nil {
		return err
	}
	return stream.Purge(ctx, options...)
}

// withdraw takes a job out of the queue, and stops whoever plays it. If it fails,
// a worker plays the job for nothing.
func (q *queue) withdraw(job string) {
	_ = q.purge(context.Background(), queuePrefix, jetstream.WithPurgeSubject(jobSubject(q.run, job)))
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

// put stores bytes under a new name. No name is used twice, since a refused Put
// can leave an object that has a name but no content.
func (q *queue) put(ctx context.Context, data []byte) (name string, err error) {
	objects, err := q.link.jetStream.ObjectStore(ctx, queuePrefix+q.run)
	if err != nil {
		return "", err
	}
	options := &jetstream.ObjectMetaOptions{ChunkSize: uint32(min(q.largestInline(), 128<<10))}
	name = newID()
	err = q.link.upload(ctx, len(data), func(ctx context.Context) error {
		_, err := objects.Put(ctx, jetstream.ObjectMeta{Name: name, Opts: options}, bytes.NewReader(data))
		return err
	})
	if err != nil {
		q.hasLeftovers.Store(true)
	}
	return name, err
}

func (q *queue) get(ctx context.Context, name string) ([]byte, error) {
	if err := q.link.fetching.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer q.link.fetching.Release(1)
	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	objects, err := q.link.jetStream.ObjectStore(ctx, queuePrefix+q.run)
	if err != nil {
		return nil, err
	}
	return objects.GetBytes(ctx, name)
}

// largestInline is the most bytes that a job or a result can carry on this server.
func (q *queue) largestInline() int {
	const otherFields = 512
	return max(min(int(q.link.conn.MaxPayload()), mostWindow/2)-otherFields, 1)
}

func (q *queue) pack(ctx context.Context, data []byte) (p payload, err error) {
	p.Checksum = crc32.ChecksumIEEE(data)
	if len(data) <= q.largestInline() {
		p.Data = data
	} else {
		q.hasLeftovers.Store(true)
		p.Object, err = q.put(ctx, data)
	}
	return p, err
}

func (q *queue) unpack(ctx context.Context, p payload) (data []byte, err error) {
	data = p.Data
	if p.Object != "" {
		q.hasLeftovers.Store(true)
		data, err = q.get(ctx, p.Object)
	}
	if err == nil && crc32.ChecksumIEEE(data) != p.Checksum {
		return nil, errors.New("its checksum is wrong")
	}
	return data, err
}
