package cluster

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/testkit/toy"
)

func TestOwnCoresAndWorkersShareTheWork(t *testing.T) {
	s := newSite(t, 0)
	here, there := newStalledGame(), new(toy.Game)
	runner := s.runner(here, 1, brisk())
	s.hire("far", 2, there)
	finish := s.begin(runner, new(toy.Game), toyMatches(100))
	<-here.begun
	s.await("a job from the worker", func() bool { return runner.Status().Jobs > 0 })
	close(here.released)
	finish()
	if here.Played.Load() == 0 || there.Played.Load() == 0 {
		t.Errorf("%d battles were played here, and %d there", here.Played.Load(), there.Played.Load())
	}
}

func TestASetupIsPreparedOnceOnEachWorker(t *testing.T) {
	s := newSite(t, 0)
	runner := s.runner(new(toy.Game), 0, brisk())
	var prepared atomic.Int64
	s.employ(Worker{
		Name: "far", Cores: 3, Prepare: func(setup []byte) (fitness.TaskFunc, error) { prepared.Add(1); return prepareSigning(setup) },
	})
	setups := [][]byte{nil, []byte("rules"), bytes.Repeat([]byte("hill"), 1<<20)}
	for _, setup := range append(setups, setups...) {
		s.must(s.sign(runner, setup, noisyTasks(20, 100)))
	}
	s.must(s.sign(runner, nil, nil))
	if prepared.Load() != int64(len(setups)) {
		t.Errorf("%d setups were prepared %d times", len(setups), prepared.Load())
	}
	again := s.storedObjects(runner).LastSeq
	s.must(s.sign(runner, setups[2], noisyTasks(20, 100)))
	if state := s.storedObjects(runner); state.LastSeq != again || state.Bytes > 5<<20 {
		t.Errorf("a setup was sent again, or an old one kept: from %d to %+v", again, state)
	}
}

func (s *site) storedObjects(r playingRunner) jetstream.StreamState {
	stream, err := r.link.jetStream.Stream(s.Context(), bucketPrefix+r.id)
	s.must(err)
	return stream.CachedInfo().State
}

func TestSetupsInUseAreKeptAndOthersRemoved(t *testing.T) {
	const size = 100_000
	s := newSite(t, 0)
	runner := s.runner(nil, 0, patient())
	s.employ(Worker{Name: "far", Cores: 1, Prepare: prepareSigning})
	var finishes []func() error
	for seed := range 4 {
		finishes = append(finishes, s.beginSigning(runner, noise(seed, size), noisyTasks(2, 8)))
	}
	for _, finish := range finishes {
		s.must(finish())
	}
	s.must(s.sign(runner, noise(4, size), noisyTasks(1, 8)))
	if stored := s.storedObjects(runner).Bytes; stored > size*3/2 || strings.Contains(s.said(), "could not") {
		t.Errorf("%d bytes are stored, after:\n%s", stored, s.said())
	}
}

func TestALaterCallDoesNotWaitForAnEarlierOne(t *testing.T) {
	for name, own := range map[string]int{"on its own cores": 2, "on a worker": 0} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, 0)
			stalled := newStalledGame()
			runner := s.runner(stalled, own, patient())
			if own == 0 {
				s.employ(Worker{Name: "far", Cores: 2, Prepare: func(setup []byte) (fitness.TaskFunc, error) {
					if string(setup) == "rules" {
						return battlePlayer(stalled), nil
					}
					return prepareSigning(setup)
				}})
			}
			finish := s.begin(runner, new(toy.Game), toyMatches(1))
			<-stalled.begun
			s.must(s.sign(runner, nil, noisyTasks(20, 10)))
			close(stalled.released)
			finish()
		})
	}
}

func TestTasksAreStartedInTheOrderSentAndOnce(t *testing.T) {
	const calls, each = 10, 20
	s := newSite(t, 0)
	runner := s.runner(nil, 0, patient())
	var started atomic.Int64
	count := func(context.Context, fitness.Task) ([]byte, int, error) { return []byte{byte(started.Add(1))}, 0, nil }
	var waits []fitness.Wait
	for range calls {
		waits = append(waits, runner.Send(t.Context(), sharingTasks(each, 5, 100)))
	}
	s.employ(answering("far", 1, count))
	for call, wait := range waits {
		answers, err := wait()
		s.must(err)
		for i, answer := range answers {
			if int(answer[0]) != each*call+i+1 {
				t.Fatalf("task %d of call %d was number %d", i, call, answer[0])
			}
		}
	}
}

func TestAWorkerHoldsASpareJob(t *testing.T) {
	s := newSite(t, 0)
	stalled := newStalledGame()
	runner := s.runner(nil, 0, patient())
	s.hire("far", 1, stalled)
	finish := s.begin(runner, new(toy.Game), toyMatches(30))
	s.await("a second job in the worker's hands", func() bool { return s.queue(runner).NumAckPending >= 2 })
	close(stalled.released)
	finish()
}

func TestAClosedRunnerEndsItsCalls(t *testing.T) {
	s := newSite(t, 0)
	runner := s.runner(nil, 0, brisk())
	before := runner.Send(t.Context(), noisyTasks(1, 1))
	s.must(runner.Close())
	for _, wait := range []fitness.Wait{before, runner.Send(t.Context(), noisyTasks(1, 1))} {
		if _, err := wait(); !errors.Is(err, errClosed) {
			t.Errorf("the error is %v", err)
		}
	}
}

// With as many tasks as cores, each waits until all have started.
func TestNoCoreIdlesWhileATaskIsUnstarted(t *testing.T) {
	const cores = 2 + 20
	s := newSite(t, 0)
	var mutex sync.Mutex
	started, all := map[string]bool{}, make(chan struct{})
	meet := func(ctx context.Context, task fitness.Task) ([]byte, int, error) {
		mutex.Lock()
		if !started[string(task.Data)] && len(started) == cores-1 {
			close(all)
		}
		started[string(task.Data)] = true
		mutex.Unlock()
		select {
		case <-all:
		case <-ctx.Done():
		}
		return task.Data, 0, ctx.Err()
	}
	runner := s.runner(new(toy.Game), 2, brisk())
	s.employ(answering("far", cores-2, meet))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	_, err := runner.Runner.Send(ctx, nil, meet, noisyTasks(cores, 8))()
	s.must(err)
}

func TestATasksErrorEndsItsCall(t *testing.T) {
	s := newSite(t, 0)
	failure := errors.New("no such island")
	fail := func(_ context.Context, task fitness.Task) ([]byte, int, error) { return task.Data, 0, failure }
	if _, err := s.runner(new(toy.Game), 2, brisk()).Runner.Send(t.Context(), nil, fail, noisyTasks(9, 1))(); !errors.Is(err, failure) {
		t.Errorf("on its own cores, the error is %v", err)
	}
	s.employ(answering("far", 1, fail))
	_, err := s.runner(new(toy.Game), 0, brisk()).Runner.Send(t.Context(), nil, nil, noisyTasks(9, 1))()
	if err == nil || err.Error() != "worker far could not play a job: no such island" {
		t.Errorf("on a worker, the error is %v", err)
	}
}

func TestWhatPassesTheServersLimitGoesThroughTheObjectStore(t *testing.T) {
	const limit = 2048
	s := newSite(t, limit)
	runner := s.runner(new(toy.Game), 0, patient())
	s.employ(Worker{Name: "far", Cores: 2, Prepare: prepareSigning})
	setup := make([]byte, 5*limit)
	for _, size := range []int{3 * limit, limit, runner.queue.largestInline(), 1} {
		s.must(s.sign(runner, setup, noisyTasks(6, size)))
	}
	tasks := sharingTasks(2, 2, 3*limit)
	runner.countAsQueued(tasks[0].Shared[0])
	s.must(s.sign(runner, setup, tasks))
	s.await("a store with only the setup", func() bool { return s.storedObjects(runner).Bytes < 7*limit })
}

func TestARunWaitsForAWorkerAndSaysSo(t *testing.T) {
	s := newSite(t, 0)
	game := new(toy.Game)
	runner := s.runner(game, 0, brisk())
	finish := s.begin(runner, game, toyMatches(10))
	s.awaitNotice("waiting for a worker")
	if !runner.Status().Waiting {
		t.Error("the status does not say that it waits")
	}
	s.hire("late\x1b[2J", 3, game)
	finish()
	status := runner.Status()
	if status.Waiting || len(status.Workers) != 1 {
		t.Fatalf("the status is %+v", status)
	}
	if worker := status.Workers[0]; worker.Name != "late\uFFFD[2J" || worker.Cores != 3 || worker.Rate <= 0 {
		t.Errorf("the worker is %+v", worker)
	}
}

func TestACancelledCallFreesItsWorkers(t *testing.T) {
	s := newSite(t, 0)
	game := newStalledGame()
	runner := s.runner(new(toy.Game), 0, brisk())
	s.hire("far", 1, game)
	ctx, cancel := context.WithCancel(t.Context())
	go func() { <-game.begun; cancel() }()
	if _, err := runner.Play(ctx, toyMatches(10)); !errors.Is(err, context.Canceled) {
		t.Fatalf("the error is %v", err)
	}
	s.await("an empty queue", func() bool { info := s.queue(runner); return info.NumAckPending == 0 && info.NumPending == 0 })
}

func TestRunsShareAServerAndLeaveNothingOnIt(t *testing.T) {
	s := newSite(t, 0)
	game := new(toy.Game)
	s.hire("far", 2, game)
	first := s.runner(game, 0, brisk())
	if err := (&queue{link: first.link, run: "KILLED"}).create(t.Context(), brisk().lease); err != nil {
		t.Fatal(err)
	}
	second := s.runner(game, 0, brisk())
	finishFirst, finishSecond := s.begin(first, game, toyMatches(60)), s.begin(second, game, toyMatches(90))
	finishFirst()
	finishSecond()
	for i, runner := range []playingRunner{first, second} {
		if streams, _ := s.server.Jsz(nil); streams.Streams != 2*(2-i) {
			t.Errorf("with %d runs open there are %d streams", 2-i, streams.Streams)
		}
		if err := runner.Close(); err != nil {
			t.Fatal(err)
		}
	}
	if left, _ := s.server.Jsz(nil); left.Streams+left.Consumers != 0 {
		t.Errorf("%d streams and %d consumers are left", left.Streams, left.Consumers)
	}
	s.awaitNotice("has ended: waiting for another")
	if strings.Contains(s.said(), "malformed") {
		t.Error(s.said())
	}
}
