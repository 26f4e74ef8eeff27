package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// smallRuns are quick configs of every game, between them using every model.
var smallRuns = map[string]string{
	"koth":   "search = { founders = 12, children = 40, population = 8, islands = 2, migrate_every = 3 }\nmachine = { core_size = 1024, cycles = 1000 }",
	"nano":   "search = { founders = 12, children = 60, model = 'generational', selection = 'lexicase', population = 12, restart_after = 2 }\nhill = { sparring = 1, join_every = 3, champions = 1, validation = ['@builtin'] }",
	"tiny":   "search = { founders = 12, children = 24, population = 8, budget = 200, model = 'generational', fragments = ['@builtin'] }\nmachine = { cycles = 400 }",
	"94m":    "search = { founders = 12, children = 12, population = 6 }\nhill = { warriors = [], join_every = 3, champions = 3, validation = ['@builtin'] }\nmachine = { cycles = 60, players = 3 }",
	"vm42":   "search = { founders = 12, children = 8, population = 4, start_from = [] }\nhill = { warriors = [], join_every = 4 }\nmachine = { cycles = 3000 }",
	"robots": "search = { founders = 12, children = 16, population = 8, selection = 'lexicase' }\nmachine = { cycles = 20 }",
}

func writeConfig(t testing.TB, rules string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	config := fmt.Sprintf("rules = %q\n%s\n[fitness]\ndeepen_after = 20\nfirst_battles = 24\n", rules, smallRuns[rules])
	if err := os.WriteFile(filepath.Join(dir, "c.toml"), []byte(config), 0o666); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestWorkersChangeNothing(t *testing.T) {
	for rules := range smallRuns {
		t.Run(rules, func(t *testing.T) {
			t.Parallel()
			dir := writeConfig(t, rules)
			one := mustEvolve(t, dir, "-config", "c.toml", "-seed", "3", "-generations", "8", "-workers", "1", "-db", "one.db")
			three := mustEvolve(t, dir, "-config", "c.toml", "-seed", "3", "-generations", "8", "-workers", "3", "-db", "three.db")
			if diff := cmp.Diff(one+reproducible(t, filepath.Join(dir, "one.db")), three+reproducible(t, filepath.Join(dir, "three.db"))); diff != "" {
				t.Error(diff)
			}
		})
	}
}

// startEndless starts a run that only a signal ends, and waits for generation 0.
func startEndless(t *testing.T, dir string, args ...string) (*exec.Cmd, *bufio.Reader) {
	t.Helper()
	cmd := evolveIn(t, dir, append(args, "-generations", "100000000")...)
	pipe, err := cmd.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	stderr := bufio.NewReader(pipe)
	for seen := ""; !strings.Contains(seen, "\ngen "); {
		line, err := stderr.ReadString('\n')
		if seen += line; err != nil {
			t.Fatalf("the run ended:\n%s", seen)
		}
	}
	return cmd, stderr
}

func TestAKilledRunResumesToTheSameRows(t *testing.T) {
	for rules := range smallRuns {
		t.Run(rules, func(t *testing.T) {
			t.Parallel()
			dir := writeConfig(t, rules)
			killed, whole := filepath.Join(dir, "killed.db"), filepath.Join(dir, "whole.db")
			cmd, _ := startEndless(t, dir, "-config", "c.toml", "-seed", "4", "-db", killed)
			for mustQuery(t, killed, "SELECT count(*) > 4 FROM generations") != "1\n" {
				time.Sleep(time.Millisecond)
			}
			_ = cmd.Process.Kill()
			_ = cmd.Wait()
			last := strings.TrimSpace(mustQuery(t, killed, "SELECT max(generation) + 4 FROM generations"))
			mustEvolve(t, dir, "resume", "-db", killed, "-generations", last)
			mustEvolve(t, dir, "-config", "c.toml", "-seed", "4", "-db", whole, "-generations", last)
			if diff := cmp.Diff(reproducible(t, whole), reproducible(t, killed)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestCtrlCStopsAndExportCloses(t *testing.T) {
	dir := writeConfig(t, "nano")
	path := filepath.Join(dir, "my runs.db")
	cmd, stderr := startEndless(t, dir, "-config", "c.toml", "-db", "my runs.db")

	if output, err := evolveIn(t, dir, "resume", "-db", path).CombinedOutput(); exitStatus(err) != 1 || !strings.Contains(string(output), "another process is running it") {
		t.Errorf("a second writer: %v: %s", err, output)
	}
	if output, err := evolveIn(t, dir, "export", "-db", path).CombinedOutput(); err != nil || !strings.Contains(string(output), "provisional") {
		t.Errorf("an export during the run: %v: %s", err, output)
	}

	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	said, _ := stderr.ReadString(0)
	if err := cmd.Wait(); err != nil || !strings.HasSuffix(said, "Resume with: evolve resume -db 'my runs.db' -run 1\n") {
		t.Errorf("%v: %s", err, said)
	}
	if got := mustQuery(t, path, "SELECT status, crowned FROM runs"); got != "stopped|0\n" {
		t.Errorf("after Ctrl-C the run is %s", got)
	}
	mustEvolve(t, dir, "export", "-db", path)
	if got := mustQuery(t, path, "SELECT status, crowned, exact FROM runs, champions"); got != "stopped|1|1\n" {
		t.Errorf("after the export the run is %s", got)
	}
}

func TestValidationAndEarlierStopsNeverFeedSelection(t *testing.T) {
	const lineage = "SELECT id, generation, source, (SELECT group_concat(parent_id) FROM parents WHERE child_id = id) FROM warriors"
	dir := writeConfig(t, "nano")
	mustEvolve(t, dir, "-config", "c.toml", "-seed", "5", "-generations", "4", "-db", "a.db")
	mustEvolve(t, dir, "resume", "-generations", "10", "-db", "a.db")
	if got := mustQuery(t, filepath.Join(dir, "a.db"), "SELECT count(validation) > 0 FROM generations"); got != "1\n" {
		t.Error("no champion was validated")
	}

	config, _ := os.ReadFile(filepath.Join(dir, "c.toml"))
	if err := os.WriteFile(filepath.Join(dir, "c.toml"), []byte(strings.Replace(string(config), "['@builtin']", "[]", 1)), 0o666); err != nil {
		t.Fatal(err)
	}
	mustEvolve(t, dir, "-config", "c.toml", "-seed", "5", "-generations", "10", "-db", "b.db")
	if diff := cmp.Diff(mustQuery(t, filepath.Join(dir, "a.db"), lineage), mustQuery(t, filepath.Join(dir, "b.db"), lineage)); diff != "" {
		t.Error(diff)
	}
}
