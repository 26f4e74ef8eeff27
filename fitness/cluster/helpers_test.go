package cluster

import (
	"context"
	"math"
	"math/rand/v2"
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

// A site is a server of the test's own, and all that was said on links to it.
type site struct {
	*testing.T
	server  *server.Server
	options server.Options

	mutex   sync.Mutex
	notices []string
}

func newSite(t *testing.T, maxPayload int32) *site {
	t.Parallel()
	s := &site{T: t, options: server.Options{
		Host: "127.0.0.1", Port: server.RANDOM_PORT, JetStream: true, NoSigs: true, StoreDir: t.TempDir(), MaxPayload: maxPayload,
	}}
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

func (s *site) runner(game sim.Game, cores int, timing timing) *Runner {
	runner, err := newRunner(s.Context(), s.link(), game, []byte("rules"), cores, timing)
	if err != nil {
		s.Fatal(err)
	}
	s.Cleanup(func() { runner.Close() })
	return runner
}

// hire starts a worker, and gives its link and the function that makes it leave.
func (s *site) hire(name string, cores int, game sim.Game) (*Link, context.CancelFunc) {
	return s.employ(Worker{Name: name, Cores: cores, Open: func([]byte) (sim.Game, error) { return game, nil }})
}

func (s *site) employ(worker Worker) (*Link, context.CancelFunc) {
	link := s.link()
	ctx, leave := context.WithCancel(s.Context())
	var serving sync.WaitGroup
	serving.Go(func() { _ = worker.Serve(ctx, link) })
	s.Cleanup(serving.Wait)
	return link, leave
}

func (s *site) queue(r *Runner) *jetstream.ConsumerInfo {
	queue, err := r.link.findQueue(s.Context(), r.id)
	if err != nil {
		s.Fatal(err)
	}
	return queue.CachedInfo()
}

// begin starts a task. The function that it gives waits for the answer, and
// holds it against a local pool's.
func (s *site) begin(runner fitness.Runner, game sim.Game, t task) (finish func()) {
	var got answer
	var err error
	var playing sync.WaitGroup
	playing.Go(func() {
		ctx, cancel := context.WithTimeout(s.Context(), time.Minute)
		defer cancel()
		got, err = t.play(ctx, runner)
	})
	return func() {
		s.Helper()
		if playing.Wait(); err != nil {
			s.Fatalf("%v, after:\n%s", err, s.said())
		}
		if diff := cmp.Diff(localAnswer(s, game, t), got, cmp.AllowUnexported(answer{})); diff != "" {
			s.Fatalf("the answer is not the local one:\n%s", diff)
		}
	}
}

func localAnswer(t testing.TB, game sim.Game, asked task) answer {
	a, err := asked.play(t.Context(), fitness.NewPool(game, 1))
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// A stalledGame plays no battle until it is released.
type stalledGame struct {
	toy.Game
	begun    signal
	released chan struct{}
}

func newStalledGame() *stalledGame {
	return &stalledGame{begun: make(signal, 1), released: make(chan struct{})}
}

func (g *stalledGame) NewArena() sim.Arena { return g }

func (g *stalledGame) Play(ctx context.Context, a, b sim.Warrior, starts []int, results []sim.Result) error {
	g.begun.raise()
	select {
	case <-g.released:
	case <-ctx.Done():
	}
	return g.Game.Play(ctx, a, b, starts, results)
}

// toyHill ends with an opponent that plays a series.
func toyHill(seats int) *fitness.Hill {
	var opponents []fitness.Opponent
	for i := range seats - 1 {
		opponents = append(opponents, fitness.Opponent{Warrior: toy.New(byte(i%200), byte(i/200), 99), Weight: float64(1 + i%3)})
	}
	return fitness.NewHill(append(opponents, fitness.Opponent{Warrior: toy.New(toy.SeriesByte, 0), Weight: 1}), fitness.Score)
}

// raceOf breeds a heat with every kind of entry.
func raceOf(t testing.TB, game sim.Game, hill *fitness.Hill, entries int, breed func(*rand.Rand, sim.Warrior) sim.Warrior) task {
	const parents, sample = 4, 6
	r := rand.New(rand.NewPCG(uint64(entries), 8))
	requests := make([]fitness.Request, parents)
	for i := range requests {
		requests[i] = fitness.Request{Warrior: hill.Opponents[i].Warrior, Sample: sample}
	}
	cards, err := fitness.Judge{Game: game, Runner: fitness.NewPool(game, 1)}.Cards(t.Context(), hill, requests)
	if err != nil {
		t.Fatal(err)
	}
	heat := fitness.Heat{Hill: hill, Pace: hill.Pace(cards, 8, 1), NicheBars: make([]float64, fitness.Niches)}
	for niche := range heat.NicheBars {
		heat.NicheBars[niche] = []float64{math.Inf(-1), 100, 250}[niche%3]
	}
	for i := range entries {
		parent, card := requests[i%parents].Warrior, cards[i%parents]
		entry := fitness.Entry{Warrior: breed(r, parent), Sample: sample, Guide: card, Parent: parent, Bar: card.Fitness}
		switch r.IntN(8) {
		case 0:
			entry.Guide, entry.Parent = nil, nil
		case 1:
			entry.Parent, entry.Bar = nil, math.Inf(-1)
		case 2:
			entry.ForNiche = true
		}
		heat.Entries = append(heat.Entries, entry)
	}
	return task{racing: true, heat: heat}
}

func toyRace(t testing.TB, seats, entries int) task {
	game := new(toy.Game)
	return raceOf(t, game, toyHill(seats), entries, func(r *rand.Rand, parent sim.Warrior) sim.Warrior {
		return game.Operators()[r.IntN(2)].Apply(r, parent, nil)
	})
}

// boutsOf plays a hill's first warrior against each, from the third start where it may.
func boutsOf(game sim.Game, hill *fitness.Hill, starts int) (t task) {
	for seat, opponent := range hill.Opponents {
		bout := fitness.Bout{A: hill.Opponents[0].Warrior, B: opponent.Warrior, Seat: seat}
		if bout.To = min(starts, game.Starts(bout.A, bout.B)); game.Series(bout.A, bout.B) == nil && bout.To > 2 {
			bout.From = 2
		}
		t.bouts = append(t.bouts, bout)
	}
	return t
}

func toyBouts(count int) task { return boutsOf(new(toy.Game), toyHill(count), toy.Starts) }
