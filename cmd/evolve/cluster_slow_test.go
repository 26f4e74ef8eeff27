//go:build slow && unix

package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/evolve/evolve/internal/cluster"
)

// The hill moves and has a validation set, so every kind of job is sent. The run goes on until
// it is interrupted, so it outlasts any mishap.
const mishapConfig = `rules = "nano"
hill = { validation = ["imp.red"], join_every = 3, champions = 2, sparring = 0 }
search = { seed = 8, children = 100, generations = 100_000_000, parts = [] }
fitness = { first_battles = 48, deepen_after = 0 }
`

// A trial is a run with workers, to which things happen.
type trial struct {
	*testing.T
	dir     string
	server  *cluster.Link // in the test's own process
	address string
	run     *process
}

func newTrial(t *testing.T) *trial {
	dir := t.TempDir()
	for name, content := range map[string]string{"run.toml": mishapConfig, "imp.red": "mov.i 0, 1\n"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return &trial{T: t, dir: dir, address: "127.0.0.1:0"}
}

func (t *trial) startServer() {
	server, err := cluster.Listen(t.Context(), t.address, cluster.Access{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	t.server, t.address = server, strings.TrimPrefix(server.Address(), "nats://")
}

func (t *trial) startRun(args ...string) {
	t.run = launch(t, t.dir, append([]string{"-config", "run.toml"}, args...)...)
}

func (t *trial) startWorker() *process {
	return launch(t, t.TempDir(), "worker", "-nats", t.address, "-workers", "1")
}

// generations is how many the run has stored.
func (t *trial) generations() int {
	t.run.awaitWords("run 1 in")
	count, _ := strconv.Atoi(strings.TrimSpace(mustQuery(t, filepath.Join(t.dir, "runs.db"), "SELECT count(*) FROM generations")))
	return count
}

func (t *trial) goOn() {
	goal := t.generations() + 3
	t.run.await("more generations", func() bool { return t.generations() >= goal })
}

// streams gives the names of the streams on the server, and how many jobs workers hold.
func (t *trial) streams() (names []string, held int) {
	conn, err := nats.Connect(t.address)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	streams, _ := jetstream.New(conn)
	for name := range streams.StreamNames(t.Context()).Name() {
		names = append(names, name)
		if queue, err := streams.Consumer(t.Context(), name, "workers"); err == nil {
			held += queue.CachedInfo().NumAckPending
		}
	}
	return names, held
}

// stopMidJob suspends the only worker while it holds a job.
func (t *trial) stopMidJob(worker *process) {
	t.goOn()
	t.run.await("a job in the worker's hands", func() bool {
		worker.signal(syscall.SIGSTOP)
		_, held := t.streams()
		if held == 0 {
			worker.signal(syscall.SIGCONT)
		}
		return held > 0
	})
}

func TestSlowMishapsLeaveTheLocalDatabase(t *testing.T) {
	t.Parallel()
	for name, mishap := range map[string]func(*trial){
		"a worker is killed mid-job": func(t *trial) {
			t.startRun("-listen", t.address, "-remote-only")
			t.address = t.run.address()
			worker := t.startWorker()
			t.stopMidJob(worker)
			worker.signal(os.Kill)
			t.startWorker()
		},
		"a worker is killed while the run plays too": func(t *trial) {
			t.startRun("-listen", t.address, "-workers", "1")
			t.address = t.run.address()
			worker := t.startWorker()
			t.run.awaitWords("joined")
			t.stopMidJob(worker)
			worker.signal(os.Kill)
		},
		"a worker is stopped and continued": func(t *trial) {
			t.startServer()
			t.startRun("-nats", t.address, "-remote-only")
			worker := t.startWorker()
			t.stopMidJob(worker)
			t.run.awaitWords("fell silent")
			other := t.startWorker()
			t.goOn() // so its jobs have been played by the other
			worker.signal(syscall.SIGCONT)
			other.signal(os.Interrupt)
			other.mustEndWell()
		},
		"the server is restarted": func(t *trial) {
			t.startServer()
			t.startRun("-nats", t.address, "-remote-only")
			t.startWorker()
			t.startWorker()
			t.goOn()
			t.server.Close()
			t.run.awaitWords("lost the NATS server")
			t.startServer()
			t.run.awaitWords("is back")
		},
		"the run is killed with its server, and resumed": func(t *trial) {
			t.startRun("-listen", t.address, "-remote-only")
			t.address = t.run.address()
			t.startWorker()
			t.goOn()
			t.run.signal(os.Kill)
			_ = t.run.Wait()
			t.run = launch(t, t.dir, "resume", "-listen", t.address, "-remote-only")
		},
		"the run is killed beside its server, and resumed": func(t *trial) {
			t.startServer()
			t.startRun("-nats", t.address, "-remote-only")
			t.startWorker()
			t.goOn()
			t.run.signal(os.Kill)
			_ = t.run.Wait()
			t.run = launch(t, t.dir, "resume", "-nats", t.address, "-workers", "1")
		},
	} {
		t.Run(name, func(test *testing.T) {
			test.Parallel()
			t := newTrial(test)
			mishap(t)
			t.goOn()
			t.run.signal(os.Interrupt)
			t.run.mustEndWell()
			last := strconv.Itoa(t.generations())
			mustEvolve(t, t.dir, "resume", "-generations", last)
			mustEvolve(t, t.dir, "-config", "run.toml", "-db", "local.db", "-generations", last)
			if reproducible(t, filepath.Join(t.dir, "runs.db")) != reproducible(t, filepath.Join(t.dir, "local.db")) {
				t.Errorf("the database is not the local run's, after:\n%s", t.run.said())
			}
			if t.server == nil {
				return
			}
			if left, _ := t.streams(); len(left) > 0 {
				t.Errorf("%v are left on the server", left)
			}
		})
	}
}
