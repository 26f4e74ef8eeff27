package cluster

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/testkit/toy"
	"github.com/evolve/evolve/sim"
)

// brisk shortens the waits, but queues nothing again just for being slow.
func brisk() timing {
	return timing{beat: 100 * time.Millisecond, lease: 400 * time.Millisecond, overdue: time.Hour}
}

// patient sends no job twice, so one that is dropped is never answered.
func patient() timing { return timing{beat: brisk().beat, lease: time.Hour, overdue: time.Hour} }

// A site is a server of the test's own, and all that was said on links to it.
type site struct {
	*testing.T
	server  *server.Server
	options *server.Options

	mutex   sync.Mutex
	notices []string
}

func newSite(t *testing.T, maxPayload int32) *site {
	return newSiteWith(t, &server.Options{JetStream: true, MaxPayload: maxPayload})
}

func newSiteWith(t *testing.T, options *server.Options) *site {
	t.Parallel()
	options.Host, options.Port, options.NoSigs, options.StoreDir = "127.0.0.1", server.RANDOM_PORT, true, t.TempDir()
	s := &site{T: t, options: options}
	s.start()
	t.Cleanup(s.stop)
	return s
}

// start keeps the port that the first start was given.
func (s *site) start() {
	options := s.options.Clone()
	var err error
	if s.server, err = startServer(options); err != nil {
		s.Fatal(err)
	}
	s.options.Port = options.Port
}

func (s *site) stop() {
	s.server.Shutdown()
	s.server.WaitForShutdown()
}

func (s *site) notice(message string) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.notices = append(s.notices, message)
}

func (s *site) await(what string, done func() bool) {
	s.Helper()
	for deadline := time.Now().Add(time.Minute); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("gave up waiting for %s, after:\n%s", what, s.said())
		}
	}
}

func (s *site) said() string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return strings.Join(s.notices, "\n")
}

func (s *site) awaitNotice(part string) {
	s.Helper()
	s.await(part, func() bool { return strings.Contains(s.said(), part) })
}

func (s *site) link() *Link {
	link, err := Connect(s.Context(), s.server.ClientURL(), Access{}, s.notice)
	if err != nil {
		s.Fatal(err)
	}
	s.Cleanup(link.Close)
	return link
}

// A playingRunner has battles played, and plays its own in that game.
type playingRunner struct {
	*Runner
	game sim.Game
}

func (r playingRunner) Send(ctx context.Context, tasks []fitness.Task) fitness.Wait {
	return r.Runner.Send(ctx, []byte("rules"), battlePlayer(r.game), tasks)
}

func (r playingRunner) Play(ctx context.Context, matches []fitness.Match) ([][]sim.Result, error) {
	return fitness.NewRemote(r, new(fitness.Hill), 1).Play(ctx, matches)
}

func battlePlayer(game sim.Game) fitness.TaskFunc {
	return fitness.NewWorker(game, new(fitness.Hill)).Do
}

func (s *site) runner(game sim.Game, cores int, timing timing) playingRunner {
	runner, err := newRunner(s.Context(), s.link(), cores, timing)
	if err != nil {
		s.Fatal(err)
	}
	s.Cleanup(func() { runner.Close() })
	return playingRunner{runner, game}
}

// hire starts a worker, and gives its link and the function that makes it leave.
func (s *site) hire(name string, cores int, game sim.Game) (*Link, context.CancelFunc) {
	return s.employ(answering(name, cores, battlePlayer(game)))
}

// answering makes a worker that has one function for every setup.
func answering(name string, cores int, do fitness.TaskFunc) Worker {
	return Worker{Name: name, Cores: cores, Prepare: func([]byte) (fitness.TaskFunc, error) { return do, nil }}
}

func (s *site) employ(worker Worker) (*Link, context.CancelFunc) {
	link := s.link()
	ctx, leave := context.WithCancel(s.Context())
	var serving sync.WaitGroup
	serving.Go(func() { _ = worker.Serve(ctx, link) })
	s.Cleanup(serving.Wait)
	return link, leave
}

func (s *site) queue(r playingRunner) *jetstream.ConsumerInfo {
	queue, err := r.queue.consumer(s.Context())
	if err != nil {
		s.Fatal(err)
	}
	return queue.CachedInfo()
}

// begin starts matches. The function that it gives waits for their results, and
// holds them against a local pool's.
func (s *site) begin(runner fitness.Runner, game sim.Game, matches []fitness.Match) (finish func()) {
	var got [][]sim.Result
	var err error
	var playing sync.WaitGroup
	playing.Go(func() {
		ctx, cancel := context.WithTimeout(s.Context(), time.Minute)
		defer cancel()
		got, err = runner.Play(ctx, matches)
	})
	return func() {
		s.Helper()
		if playing.Wait(); err != nil {
			s.Fatalf("%v, after:\n%s", err, s.said())
		}
		want, err := fitness.NewPool(game, 1).Play(s.Context(), matches)
		if err != nil || !slices.EqualFunc(want, got, slices.Equal) {
			s.Fatalf("the results are not the local ones (%v):\n%s", err, cmp.Diff(want, got))
		}
	}
}

// prepareSigning makes tasks whose answer is their data and a digest of the setup and of what they share.
func prepareSigning(setup []byte) (fitness.TaskFunc, error) {
	ofSetup := sha256.Sum256(setup)
	return func(_ context.Context, task fitness.Task) ([]byte, int, error) {
		digest := ofSetup
		for _, shared := range task.Shared {
			digest = sha256.Sum256(slices.Concat(digest[:], shared.Digest[:], shared.Data))
		}
		return slices.Concat(task.Data, digest[:]), 0, nil
	}, nil
}

// noise does not compress.
func noise(seed, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8(sha256.Sum256(fmt.Append(nil, seed))).Read(data)
	return data
}

func noisyTasks(count, size int) (tasks []fitness.Task) {
	for i := range count {
		tasks = append(tasks, fitness.Task{Data: noise(i, size)})
	}
	return tasks
}

// sharingTasks each share the first of some blobs, and one other.
func sharingTasks(count, blobs, size int) []fitness.Task {
	var shared []*fitness.Shared
	for i := range blobs {
		shared = append(shared, fitness.Share(noise(i, size)))
	}
	tasks := noisyTasks(count, 8)
	for i := range tasks {
		tasks[i].Shared = []*fitness.Shared{shared[0], shared[i%blobs]}
	}
	return tasks
}

// beginSigning sends signing tasks. The function that it gives waits for their answers, and checks them.
func (s *site) beginSigning(runner playingRunner, setup []byte, tasks []fitness.Task) (finish func() error) {
	ctx, cancel := context.WithTimeout(s.Context(), time.Minute)
	local, _ := prepareSigning(setup)
	wait := runner.Runner.Send(ctx, setup, local, tasks)
	return func() error {
		s.Helper()
		defer cancel()
		answers, err := wait()
		for i := 0; err == nil && i < len(tasks); i++ {
			if want, _, _ := local(ctx, tasks[i]); !bytes.Equal(answers[i], want) {
				s.Errorf("task %d has the answer %.40q", i, answers[i])
			}
		}
		return err
	}
}

func (s *site) sign(runner playingRunner, setup []byte, tasks []fitness.Task) error {
	s.Helper()
	return s.beginSigning(runner, setup, tasks)()
}

func (s *site) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatalf("%v, after:\n%s", err, s.said())
	}
}

// A stalledGame plays no battle until it is released.
type stalledGame struct {
	toy.Game
	begun    chan struct{}
	released chan struct{}
}

func newStalledGame() *stalledGame {
	return &stalledGame{begun: make(chan struct{}, 1), released: make(chan struct{})}
}

func (g *stalledGame) NewArena() sim.Arena { return g }

func (g *stalledGame) Play(ctx context.Context, a, b sim.Warrior, starts []int, results []sim.Result) error {
	select {
	case g.begun <- struct{}{}:
	default:
	}
	select {
	case <-g.released:
	case <-ctx.Done():
	}
	return g.Game.Play(ctx, a, b, starts, results)
}

func toyMatches(count int) (matches []fitness.Match) {
	for i := range count {
		matches = append(matches, fitness.Match{A: toy.New(0, 0, 99), B: toy.New(byte(i), 99), Starts: sim.Spread(toy.Starts)})
	}
	return matches
}
