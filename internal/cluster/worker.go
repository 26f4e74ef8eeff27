package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"
	"github.com/nats-io/nats.go"

	"github.com/evolve/evolve/fitness"
)

// A Worker plays for every run on a server.
type Worker struct {
	// Name is what runs call it.
	Name string
	// Cores is how many it plays on, for all runs together.
	Cores int
	// Prepare makes the function that answers the tasks of [Runner.Send], once for
	// each setup. One goroutine for each core calls that function.
	Prepare func(setup []byte) (fitness.TaskFunc, error)
}

// A connectedWorker is a worker on one server.
type connectedWorker struct {
	Worker
	link      *Link
	id        string
	pool      pool
	preparing sync.Mutex
	prepared  *lru.Cache[fitness.Digest, fitness.TaskFunc]
	services  map[string]*service // by run
	serving   sync.WaitGroup
}

// Serve plays until ctx is done, and then hands its jobs back and returns nil.
// It waits for runs while there are none, and for the server while that is away.
func (w Worker) Serve(ctx context.Context, link *Link) error {
	const (
		setupsKept     = 8
		longestSilence = 10 * time.Second // after which a run is taken for dead
	)
	if w.Cores < 1 || w.Cores > mostCores {
		return fmt.Errorf("a worker has from 1 to %d cores, not %d", mostCores, w.Cores)
	}
	announcements := make(chan *nats.Msg, 1<<14)
	subscription, err := link.conn.ChanSubscribe(rollCallSubject, announcements)
	if err != nil {
		return err
	}
	c := &connectedWorker{
		Worker: w, link: link, id: newID(), pool: pool{cores: w.Cores}, services: map[string]*service{},
	}
	c.prepared, _ = lru.New[fitness.Digest, fitness.TaskFunc](setupsKept) // fails only for a size below 1
	defer c.leave()
	defer unsubscribe(subscription)
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case message := <-announcements:
			c.hear(ctx, message)
		case <-ticker.C:
			for _, s := range c.services {
				s.silence += time.Second
				if s.silence > longestSilence {
					c.stopServing(s, "fell silent")
				}
			}
		case <-link.closed:
			return link.broken()
		case <-ctx.Done():
			return nil
		}
	}
}

func (c *connectedWorker) hear(ctx context.Context, message *nats.Msg) {
	var a announcement
	if json.Unmarshal(message.Data, &a) != nil || !validID(a.Run) {
		c.link.noticeOnce("a run's roll call is malformed")
		return
	}
	s := c.services[a.Run]
	switch {
	case a.Ended && s != nil:
		c.stopServing(s, "has ended")
	case a.Ended:
	case s == nil:
		s = c.newService(ctx, a.Run)
		c.services[a.Run] = s
		c.serving.Go(func() { s.serve(a.Build) })
	default:
		s.silence = 0
		if p := s.presence.Load(); p != nil && message.Reply != "" {
			s.tell(*p)
		}
	}
}

func (c *connectedWorker) stopServing(s *service, why string) {
	s.stop()
	delete(c.services, s.queue.run)
	message := fmt.Sprintf("run %s %s", s.queue.run, why)
	if len(c.services) == 0 {
		message += ": waiting for another"
	}
	c.link.notice(message)
}

func (c *connectedWorker) leave() {
	for _, s := range c.services {
		s.stop()
	}
	c.serving.Wait()
	c.pool.playing.Wait()
	for _, s := range c.services {
		s.tell(presence{Leaving: true})
	}
}

// errUnfit marks a setup that this worker cannot use, however often it tries.
var errUnfit = errors.New("setting up the rules")

// taskFunc fetches and prepares a setup, unless that was done lately.
func (c *connectedWorker) taskFunc(ctx context.Context, q *queue, ref setupRef) (fitness.TaskFunc, error) {
	c.preparing.Lock()
	defer c.preparing.Unlock()
	if do, known := c.prepared.Get(ref.Digest); known {
		return do, nil
	}
	setup, err := q.get(ctx, ref.Object)
	if err != nil {
		return nil, fmt.Errorf("fetching its setup: %w", err)
	}
	do, err := c.Prepare(setup)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errUnfit, err)
	}
	c.prepared.Add(ref.Digest, do)
	return do, nil
}
