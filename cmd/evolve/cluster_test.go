package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
)

// A process is the real command, running in the background.
type process struct {
	*exec.Cmd
	t   testing.TB
	log string
}

func launch(t testing.TB, dir string, args ...string) *process {
	t.Helper()
	log, err := os.CreateTemp(t.TempDir(), "log")
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	p := &process{Cmd: evolveIn(t, dir, args...), t: t, log: log.Name()}
	p.Stdout, p.Stderr, p.Env = log, log, append(os.Environ(), "TMPDIR="+t.TempDir())
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = p.Wait() })
	return p
}

func (p *process) said() string {
	content, _ := os.ReadFile(p.log)
	return string(content)
}

func (p *process) await(what string, done func() bool) {
	p.t.Helper()
	if !await(done) {
		p.t.Fatalf("gave up waiting for %s, after:\n%s", what, p.said())
	}
}

func (p *process) awaitWords(words string) {
	p.t.Helper()
	p.await(words, func() bool { return strings.Contains(p.said(), words) })
}

// address is where a run with -listen does.
func (p *process) address() string {
	p.t.Helper()
	p.awaitWords("listening for workers at nats://")
	_, rest, _ := strings.Cut(p.said(), "nats://")
	return strings.Fields(rest)[0]
}

func (p *process) signal(signal os.Signal) {
	p.t.Helper()
	if err := p.Process.Signal(signal); err != nil {
		p.t.Fatal(err)
	}
}

func (p *process) mustEndWell() {
	p.t.Helper()
	if err := p.Wait(); err != nil {
		p.t.Fatalf("%v, after:\n%s", err, p.said())
	}
}

func TestAWorkerGivesTheLocalRun(t *testing.T) {
	const token = "open-sesame"
	dir := writeConfig(t, "nano")
	search := []string{"-config", "c.toml", "-set", "search.parts=@builtin", "-generations", "4"}
	mustEvolve(t, dir, append(search, "-db", "local.db")...)
	run := launch(t, dir, append(search, "-listen", "127.0.0.1:0", "-remote-only", "-token", token)...)
	run.awaitWords("waiting for a worker")

	for _, args := range [][]string{{"worker"}, {"-db", "refused.db"}} {
		output, err := evolveIn(t, dir, append(args, "-nats", "nats://shut-sesame@"+run.address())...).CombinedOutput()
		if exitStatus(err) != 1 || !bytes.Contains(output, []byte("token or credentials are wrong")) || bytes.Contains(output, []byte("sesame")) {
			t.Errorf("%v with a wrong token: %v\n%s", args, err, output)
		}
	}

	t.Setenv(tokenVariable, token)
	worker := launch(t, t.TempDir(), "worker", "-nats", run.address(), "-workers", "1")
	run.mustEndWell()
	worker.awaitWords("has ended")
	worker.signal(os.Interrupt)
	worker.mustEndWell()

	if reproducible(t, filepath.Join(dir, "runs.db")) != reproducible(t, filepath.Join(dir, "local.db")) {
		t.Error("the database is not the local run's")
	}
	if !strings.Contains(run.said(), "joined with 1 core") || !strings.Contains(run.said(), "workers: ") {
		t.Errorf("the progress does not show the worker:\n%s", run.said())
	}
	written := run.said() + worker.said()
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	for _, file := range files {
		content, _ := os.ReadFile(file)
		written += file + string(content)
	}
	if strings.Contains(written, token) || strings.Contains(written, "refused.db") {
		t.Error("the token was written down, or a run that was refused left a database")
	}
}

func TestAnUnreachableServerStartsNoRun(t *testing.T) {
	t.Parallel()
	dir, address := t.TempDir(), testkit.RefusingAddress(t)
	for _, args := range [][]string{{"worker"}, {"-rules", "nano"}} {
		output, err := evolveIn(t, dir, append(args, "-nats", address)...).CombinedOutput()
		if exitStatus(err) != 1 || !bytes.Contains(output, []byte("cannot reach a NATS server at "+address)) {
			t.Errorf("%v: %v\n%s", args, err, output)
		}
	}
	if left, _ := os.ReadDir(dir); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}
