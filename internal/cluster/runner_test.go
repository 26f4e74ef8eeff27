package cluster

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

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
	s.await("a job from the worker", func() bool { return runner.Status().Answered > 0 })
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
	setups := [][]byte{nil, []byte("rules"), noise(0, 1<<20)}
	for _, setup := range append(setups, setups...) {
		s.sign(runner, setup, noisyTasks(20, 100))
	}
	s.sign(runner, nil, nil)
	if prepared.Load() != int64(len(setups)) {
		t.Errorf("%d setups were prepared %d times", len(setups), prepared.Load())
	}
	if sent := runner.link.conn.Stats().OutBytes; sent > 3<<19 {
		t.Errorf("a setup was sent again: %d bytes in all", sent)
	}
}

func TestALaterCallDoesNotWaitForAnEarlierOne(t *testing.T) {
	for name, own := range map[string]int{"on its own cores": 2, "on a worker": 0} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, 0)
			stalled := newStalledGame()
			runner := s.runner(stalled, own, brisk())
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
			s.sign(runner, nil, noisyTasks(20, 10))
			close(stalled.released)
			finish()
		})
	}
}

func TestTasksAreStartedInTheOrderSentAndOnce(t *testing.T) {
	s := newSite(t, 0)
	runner := s.runner(nil, 0, brisk())
	var started atomic.Int64
	count := func(context.Context, fitness.Task) ([]byte, int, error) { return []byte{byte(started.Add(1))}, 0, nil }
	var waits []fitness.Wait
	for range 10 {
		waits = append(waits, runner.Send(t.Context(), noisyTasks(20, 1)))
	}
	s.employ(answering("far", 1, count))
	for call, wait := range waits {
		answers, err := wait()
		s.must(err)
		for i, answer := range answers {
			if int(answer[0]) != 20*call+i+1 {
				t.Fatalf("task %d of call %d was number %d", i, call, answer[0])
			}
		}
	}
}

func TestAClosedRunnerEndsItsCalls(t *testing.T) {
	runner := newSite(t, 0).runner(nil, 0, brisk())
	before := runner.Send(t.Context(), noisyTasks(1, 1))
	runner.Close()
	for _, wait := range []fitness.Wait{before, runner.Send(t.Context(), noisyTasks(1, 1))} {
		if _, err := wait(); !errors.Is(err, errClosed) {
			t.Errorf("the error is %v", err)
		}
	}
}

// With as many tasks as cores, each waits until all have started.
func TestNoCoreIdlesWhileATaskIsUnstarted(t *testing.T) {
	const cores = 2 + 1 + 64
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
	for _, count := range []int{1, 64} {
		s.employ(answering("far", count, meet))
	}
	s.await("both workers", func() bool { return runner.Cores() == cores })
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	_, err := runner.Runner.Send(ctx, nil, meet, noisyTasks(cores, 8))()
	s.must(err)
}

func TestATasksErrorEndsItsCall(t *testing.T) {
	s := newSite(t, 0)
	failure := errors.New("no such island")
	fail := func(_ context.Context, task fitness.Task) ([]byte, int, error) { return task.Data, 0, failure }
	if _, err := s.runner(new(toy.Game), 2, brisk()).Runner.Send(t.Context(), nil, fail, noisyTasks(9, 8))(); !errors.Is(err, failure) {
		t.Errorf("on its own cores, the error is %v", err)
	}
	s.employ(answering("far", 1, fail))
	_, err := s.runner(new(toy.Game), 0, brisk()).Runner.Send(t.Context(), nil, nil, noisyTasks(9, 8))()
	if err == nil || err.Error() != "worker far could not play a job: no such island" {
		t.Errorf("on a worker, the error is %v", err)
	}
}

func TestWhatPassesTheServersLimitGoesInPieces(t *testing.T) {
	const limit = 2048
	s := newSite(t, limit)
	runner := s.runner(new(toy.Game), 0, brisk())
	s.employ(Worker{Name: "far", Cores: 2, Prepare: prepareSigning})
	for _, size := range []int{2 * leastWindow, 3 * limit, limit, 1} {
		s.sign(runner, noise(0, 5*limit), noisyTasks(6, size))
	}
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
	s.await("empty hands", func() bool { return runner.inHands() == 0 })
}

func TestRunsShareAServerAndAWorker(t *testing.T) {
	s := newSite(t, 0)
	game := new(toy.Game)
	s.hire("far", 2, game)
	first := s.runner(game, 0, brisk())
	second := s.runner(game, 0, brisk())
	finishFirst, finishSecond := s.begin(first, game, toyMatches(60)), s.begin(second, game, toyMatches(90))
	finishFirst()
	finishSecond()
	first.Close()
	s.begin(second, game, toyMatches(10))()
	second.Close()
	s.awaitNotice("has ended: waiting for another")
	if strings.Contains(s.said(), "malformed") {
		t.Error(s.said())
	}
}
