package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/evolve/evolve/sim"
)

// A Worker plays for every run on a server.
type Worker struct {
	// Name is what runs call it.
	Name string
	// Cores is how many it plays on, for all runs together.
	Cores int
	// Open sets up a game from the rules that its run gave to [NewRunner].
	Open func(rules []byte) (sim.Game, error)
}

// A shift is a worker's time on one server.
type shift struct {
	Worker
	link     *Link
	id       string
	gate     *gate
	services map[string]*service // by run
	serving  sync.WaitGroup
}

// longestSilence is how long a run may miss its roll calls before it is taken for dead.
const longestSilence = 10 * time.Second

// Serve plays until ctx is done, and then hands its jobs back and returns nil.
// It waits for runs while there are none, and for the server while that is away.
func (w Worker) Serve(ctx context.Context, link *Link) error {
	if w.Cores < 1 || w.Cores > mostCores {
		return fmt.Errorf("a worker has from 1 to %d cores, not %d", mostCores, w.Cores)
	}
	announcements := make(chan *nats.Msg, 1<<14)
	subscription, err := link.conn.ChanSubscribe(rollCallSubject, announcements)
	if err != nil {
		return err
	}
	s := &shift{Worker: w, link: link, id: newID(), gate: newGate(w.Cores), services: map[string]*service{}}
	defer s.end(subscription)
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for {
		select {
		case message := <-announcements:
			s.hear(ctx, message)
		case <-ticker.C:
			for _, service := range s.services {
				if service.silence += time.Second; service.silence > longestSilence {
					s.dismiss(service, "fell silent")
				}
			}
		case <-link.closed:
			return link.broken()
		case <-ctx.Done():
			return nil
		}
	}
}

func (s *shift) hear(ctx context.Context, message *nats.Msg) {
	var a announcement
	if json.Unmarshal(message.Data, &a) != nil || !validID(a.Run) {
		s.link.notice("a run's roll call is malformed")
		return
	}
	service := s.services[a.Run]
	switch {
	case a.Ended && service != nil:
		s.dismiss(service, "has ended")
	case a.Ended:
	case service == nil:
		service = newService(ctx, s, a)
		s.services[a.Run] = service
		s.serving.Go(service.serve)
	default:
		service.silence = 0
		service.calls.endThrough(a.Over)
		if message.Reply != "" {
			service.answerRollCall()
		}
	}
}

func (s *shift) dismiss(service *service, why string) {
	service.stop()
	delete(s.services, service.run)
	message := fmt.Sprintf("run %s %s", service.run, why)
	if len(s.services) == 0 {
		message += ": waiting for another"
	}
	s.link.notice(message)
}

func (s *shift) end(subscription *nats.Subscription) {
	_ = subscription.Unsubscribe() // fails only on a closed link, which has none
	for _, service := range s.services {
		service.stop()
	}
	s.serving.Wait()
	for run := range s.services {
		s.tell(run, presence{Leaving: true})
	}
}

// tell may fail to arrive: the next roll call asks again.
func (s *shift) tell(run string, p presence) {
	p.Worker, p.Name, p.Cores, p.Versions = s.id, s.Name, s.Cores, ownVersions()
	_ = s.link.conn.Publish(presenceSubject(run), asJSON(p))
}

// A gate lets as many jobs play as there are cores, and all for the same run.
// Each run has its own pool, so two at once could take twice the cores.
type gate struct {
	door    sync.Mutex
	run     string
	playing sync.WaitGroup
	cores   chan struct{}
}

func newGate(cores int) *gate { return &gate{cores: make(chan struct{}, cores)} }

func (g *gate) enter(run string) {
	g.door.Lock()
	defer g.door.Unlock()
	if run != g.run {
		g.playing.Wait()
		g.run = run
	}
	g.cores <- struct{}{}
	g.playing.Add(1)
}

func (g *gate) leave() {
	<-g.cores
	g.playing.Done()
}
