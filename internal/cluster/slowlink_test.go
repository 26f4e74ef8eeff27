package cluster

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/evolve/evolve/internal/testkit"
)

// slowLink has a proxy between it and the site's server.
func (s *site) slowLink(perSecond int, delay time.Duration) (*Link, *testkit.Proxy) {
	proxy := testkit.NewProxy(s, s.server.Addr().String(), perSecond, delay)
	link, err := Connect(s.Context(), proxy.Address, Access{}, s.notice)
	s.must(err)
	s.Cleanup(link.Close)
	return link, proxy
}

func (s *site) signOn(link *Link, cores int) {
	var serving sync.WaitGroup
	serving.Go(func() { _ = Worker{Name: "far", Cores: cores, Prepare: prepareSigning}.Serve(s.Context(), link) })
	s.Cleanup(serving.Wait)
	s.awaitNotice("worker far joined")
}

func TestADistantWorkerHasMoreSlots(t *testing.T) {
	s := newSite(t, 0)
	runner := s.runner(nil, 0, patient())
	link, _ := s.slowLink(0, 50*time.Millisecond)
	s.signOn(link, 1)
	s.await("slots for three round trips", func() bool { _, slots := runner.roster.capacity(); return slots > int(300*time.Millisecond/jobLength) })
}

func TestAJobThatArrivesAfterItsRequestHasExpiredIsPlayed(t *testing.T) {
	s := newSite(t, 0)
	runner := s.runner(nil, 0, patient())
	link, _ := s.slowLink(1<<20, 0)
	link.pullWait = 50 * time.Millisecond
	s.signOn(link, 2)
	s.must(s.sign(runner, nil, noisyTasks(2, 200_000)))
}

func TestAStalledLinkHoldsOnlyAWindowOfJobs(t *testing.T) {
	const cores, size = 64, 5_000
	s := newSite(t, 0)
	runner := s.runner(nil, 0, patient())
	link, proxy := s.slowLink(0, 0)
	s.signOn(link, cores)
	s.await("a request for jobs", func() bool { return s.queue(runner).NumWaiting > 0 })
	proxy.Down.Lock()
	defer proxy.Down.Unlock()
	for range cores {
		_, err := runner.link.jetStream.Publish(t.Context(), jobSubject(runner.id, newID()), make([]byte, size))
		s.must(err)
	}
	s.await("the requests to end", func() bool { return s.queue(runner).NumWaiting == 0 })
	if sent := s.queue(runner).NumAckPending; sent*size > leastWindow {
		t.Errorf("%d jobs are on their way", sent)
	}
}

func TestAnswersLeaveAWindowAtATime(t *testing.T) {
	const size = 50_000
	s := newSite(t, 0)
	link, proxy := s.slowLink(0, 0)
	proxy.Up.Lock()
	ctx, cancel := context.WithCancel(t.Context())
	var sending sync.WaitGroup
	var begun atomic.Int64
	for range 64 {
		sending.Go(func() {
			begun.Add(1)
			_ = link.publish(ctx, "answers", make([]byte, size), func() {})
		})
	}
	s.await("the first answers", func() bool { return begun.Load() == 64 && link.conn.Stats().OutBytes >= size })
	sent := link.conn.Stats().OutBytes
	cancel()
	proxy.Up.Unlock()
	if sending.Wait(); sent > leastWindow {
		t.Errorf("%d bytes are on their way", sent)
	}
}

func TestAWindowFollowsTheLinksSpeed(t *testing.T) {
	t.Parallel()
	var w window
	for _, perSecond := range []float64{1e9, 1.25e6, 1e7, 1e4} {
		for range 40 {
			w.adapt(w.size(), time.Duration(float64(w.size())/perSecond*float64(time.Second)), true)
		}
		seconds := float64(w.size()) / perSecond
		if seconds > slowDelivery.Seconds() && w.size() > leastWindow || seconds < quickDelivery.Seconds() && w.size() < mostWindow {
			t.Errorf("at %g bytes a second the window is %d", perSecond, w.size())
		}
	}
}
