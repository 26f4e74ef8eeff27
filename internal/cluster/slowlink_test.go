package cluster

import (
	"context"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// A throttle stands between a client and the site's server, and passes on so many bytes a second.
type throttle struct{ down, up lane }

// A lane is one direction. Nothing passes while it is locked.
type lane struct {
	sync.Mutex
	perSecond, passed atomic.Int64
}

func (l *lane) carry(to, from net.Conn) {
	defer to.Close()
	chunk := make([]byte, 16<<10)
	for {
		n, err := from.Read(chunk)
		l.Lock()
		if rate := l.perSecond.Load(); rate > 0 {
			time.Sleep(time.Duration(n) * time.Second / time.Duration(rate))
		}
		l.Unlock()
		l.passed.Add(int64(n))
		if _, writeErr := to.Write(chunk[:n]); err != nil || writeErr != nil {
			return
		}
	}
}

func (s *site) throttledLink() (*Link, *throttle) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.must(err)
	s.Cleanup(func() { listener.Close() })
	t := new(throttle)
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			if server, err := net.Dial("tcp", s.server.Addr().String()); err == nil {
				go t.down.carry(client, server)
				go t.up.carry(server, client)
			}
		}
	}()
	link, err := Connect(s.Context(), "nats://"+listener.Addr().String(), Access{}, s.notice)
	s.must(err)
	s.Cleanup(link.Close)
	return link, t
}

func (s *site) serveOn(link *Link, cores int, prepare func([]byte) (TaskFunc, error)) {
	var serving sync.WaitGroup
	serving.Go(func() { _ = Worker{Name: "far", Cores: cores, Prepare: prepare}.Serve(s.Context(), link) })
	s.Cleanup(serving.Wait)
	s.awaitNotice("worker far joined")
}

// patient sends no job twice, so one that is dropped is never answered.
func patient() timing { return timing{beat: brisk().beat, lease: time.Hour, overdue: time.Hour} }

func TestAJobThatArrivesAfterItsRequestHasExpiredIsPlayed(t *testing.T) {
	s := newSite(t, 0)
	runner := s.runner(nil, 0, patient())
	link, throttle := s.throttledLink()
	link.pullWait = 50 * time.Millisecond
	s.serveOn(link, 2, prepareSigning)
	throttle.down.perSecond.Store(1 << 20)
	s.must(s.sign(runner, nil, numberedTasks(2, 200_000)))
}

func TestAStalledLinkHoldsOnlyAWindowOfJobs(t *testing.T) {
	const cores, size = 64, 50_000
	s := newSite(t, 0)
	runner := s.runner(nil, 0, patient())
	link, throttle := s.throttledLink()
	s.serveOn(link, cores, prepareSigning)
	s.await("a request for jobs", func() bool { return s.queue(runner).NumWaiting > 0 })
	throttle.down.Lock()
	defer throttle.down.Unlock()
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
	link, throttle := s.throttledLink()
	throttle.up.Lock()
	ctx, cancel := context.WithCancel(t.Context())
	var sending sync.WaitGroup
	var begun atomic.Int64
	for range 64 {
		sending.Go(func() {
			begun.Add(1)
			_ = link.publish(ctx, "answers", make([]byte, size))
		})
	}
	s.await("the first answers", func() bool { return begun.Load() == 64 && link.conn.Stats().OutBytes >= size })
	sent := link.conn.Stats().OutBytes
	cancel()
	throttle.up.Unlock()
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
