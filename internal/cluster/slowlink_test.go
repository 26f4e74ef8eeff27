package cluster

import (
	"bytes"
	"context"
	"testing"
	"time"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/testkit"
)

// employFar puts a proxy between a worker and the server.
func (s *site) employFar(worker Worker, perSecond int, delay time.Duration) (*Link, *testkit.Proxy) {
	proxy := testkit.NewProxy(s, s.server.Addr().String(), perSecond, delay)
	link := s.linkTo(proxy.Address)
	s.employOn(link, worker)
	s.awaitNotice("worker far joined")
	return link, proxy
}

func TestSharedBytesCrossASlowLinkOnce(t *testing.T) {
	const blobs, size = 20, 20_000
	s := newSite(t, 0)
	runner := s.runner(nil, 0, brisk())
	_, proxy := s.employFar(Worker{Name: "far", Cores: 2, Prepare: prepareSigning}, 1<<20, 10*time.Millisecond)
	for range 3 {
		tasks := noisyTasks(2*blobs, 10)
		for i := range tasks {
			tasks[i].Shared = []*fitness.Shared{fitness.Share(noise(i%blobs, size)), fitness.Share(noise(0, size))}
		}
		s.sign(runner, nil, tasks)
	}
	if passed := proxy.Down.Passed.Load(); passed < blobs*size || passed > blobs*size*3/2 {
		t.Errorf("%d bytes were sent, to share %d", passed, blobs*size)
	}
}

func TestAJobLostOnTheWayIsSentAgain(t *testing.T) {
	const size = 20_000
	s := newSite(t, 0)
	runner := s.runner(nil, 0, brisk())
	link, proxy := s.employFar(Worker{Name: "far", Cores: 1, Prepare: prepareSigning}, 0, 0)
	s.sign(runner, nil, noisyTasks(1, 1))
	proxy.Down.Lock()
	finish := s.beginSigning(runner, nil, []fitness.Task{{Shared: []*fitness.Shared{fitness.Share(noise(0, size))}}})
	s.await("the job", func() bool { return runner.link.conn.Stats().OutBytes > size })
	_ = runner.link.conn.Flush()
	err := link.conn.ForceReconnect()
	proxy.Down.Unlock()
	s.must(err)
	finish()
}

// awaitStall waits until a link has sent half a window, and then for more messages than would fill
// two windows. Roll calls and pulses go on in a stall.
func (s *site) awaitStall(link *Link) (sent uint64) {
	s.await("half a window", func() bool { return link.conn.Stats().OutBytes > leastWindow/2 })
	messages := link.conn.Stats().OutMsgs
	s.await("more messages", func() bool { return link.conn.Stats().OutMsgs > messages+8 })
	return link.conn.Stats().OutBytes
}

func TestAStalledLinkHoldsOnlyAWindowOfJobs(t *testing.T) {
	const cores, size = 64, 50_000
	s := newSite(t, 0)
	runner := s.runner(nil, 0, brisk())
	_, proxy := s.employFar(Worker{Name: "far", Cores: cores, Prepare: prepareSigning}, 0, 0)
	proxy.Down.Lock()
	finish := s.beginSigning(runner, nil, noisyTasks(cores, size))
	sent := s.awaitStall(runner.link)
	proxy.Down.Unlock()
	if finish(); sent > leastWindow*3/2 {
		t.Errorf("%d bytes were on their way", sent)
	}
}

func TestAStalledLinkHoldsOnlyAWindowOfAnswers(t *testing.T) {
	const cores, size = 64, 50_000
	s := newSite(t, 0)
	runner := s.runner(nil, 0, brisk())
	answer := func(_ context.Context, task fitness.Task) ([]byte, int, error) {
		return noise(int(task.Data[0]), size), 0, nil
	}
	link, proxy := s.employFar(answering("far", cores, answer), 0, 0)
	proxy.Up.Lock()
	tasks := noisyTasks(cores, 1)
	wait := runner.Send(t.Context(), tasks)
	sent := s.awaitStall(link)
	proxy.Up.Unlock()
	answers, err := wait()
	s.must(err)
	if want, _, _ := answer(t.Context(), tasks[0]); sent > leastWindow*3/2 || !bytes.Equal(answers[0], want) {
		t.Errorf("%d bytes were on their way, and the first answer is %.20q", sent, answers[0])
	}
}

func TestAWindowFollowsTheLinksSpeed(t *testing.T) {
	t.Parallel()
	const roundTripsInAPulse = 5
	window := int64(leastWindow)
	for _, perSecond := range []int64{1e9, 1.25e6, 1e7, 1e4} {
		for range 4 {
			window = windowAfter(min(roundTripsInAPulse*window, perSecond/2))
		}
		if window != min(max(perSecond, leastWindow), mostWindow) {
			t.Errorf("at %d bytes a second the window is %d", perSecond, window)
		}
	}
}
