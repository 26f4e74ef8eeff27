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

// createQueue makes a run's stream, and the consumer that its workers share.
func (l *Link) createQueue(ctx context.Context, run string, lease time.Duration) error {
	stream, err := l.jetStream.CreateStream(ctx, jetstream.StreamConfig{
		Name: queuePrefix + run, Subjects: []string{jobSubject(run)},
		Retention: jetstream.WorkQueuePolicy, Storage: jetstream.MemoryStorage,
		MaxAge: 10 * time.Minute, // so that a killed run's queue soon takes no room
	})
	if err == nil {
		_, err = stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: consumerName, AckPolicy: jetstream.AckExplicitPolicy, AckWait: lease,
			MaxAckPending: -1, MaxWaiting: 1 << 16,
		})
	}
	if err != nil {
		return fmt.Errorf("the NATS server at %s would not make a queue: %w", l.address, err)
	}
	return nil
}

func (l *Link) findQueue(ctx context.Context, run string) (jetstream.Consumer, error) {
	return l.jetStream.Consumer(ctx, queuePrefix+run, consumerName)
}

func (l *Link) deleteQueue(ctx context.Context, run string) error {
	if err := l.jetStream.DeleteStream(ctx, queuePrefix+run); !errors.Is(err, jetstream.ErrStreamNotFound) {
		return err
	}
	return nil
}

// sweep deletes the queues of runs that were killed, which no longer answer at
// their shelves. A run that was only cut off makes its queue again.
func (l *Link) sweep(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for name := range l.jetStream.StreamNames(ctx, jetstream.WithStreamListSubject(jobSubject("*"))).Name() {
		if run, ours := strings.CutPrefix(name, queuePrefix); ours {
			if _, err := l.conn.RequestWithContext(ctx, shelfSubject(run), nil); errors.Is(err, nats.ErrNoResponders) {
				_ = l.deleteQueue(ctx, run) // the next run tries again
			}
		}
	}
}
