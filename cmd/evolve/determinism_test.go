package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// smallRuns are quick configs of every game, between them using every model. Built-in hills and
// parts are dear, so most do without.
var smallRuns = map[string]string{
	"koth": `machine = { core_size = 1024, cycles = 1000 }
		hill.warriors = ["idle.red", "imp.red"]
		search = { seed = 1, founders = 12, children = 40, population = 8, islands = 2, migrate_every = 3 }`,
	"nano": `hill = { warriors = ["idle.red", "imp.red", "bomber.red"], sparring = 1, join_every = 3, champions = 1, validation = ['@builtin'] }
		search = { seed = 1, founders = 12, children = 60, model = "generational", selection = "lexicase", population = 12, restart_after = 2, parts = [] }`,
	"tiny": `machine.cycles = 400
		hill.warriors = ["imp.red", "bomber.red"]
		search = { seed = 1, founders = 12, children = 24, population = 8, budget = 200, model = "generational", fragments = ["@builtin"] }`,
	"94m": `machine = { core_size = 800, cycles = 60, players = 3 }
		hill = { warriors = [], join_every = 3, champions = 3, validation = ["imp.red", "bomber.red"] }
		search = { seed = 1, founders = 12, children = 12, population = 6, parts = [] }`,
	"vm42": `machine.cycles = 3000
		hill = { warriors = [], join_every = 4 }
		search = { seed = 1, founders = 12, children = 8, population = 4 }`,
	"robots": `machine = { cycles = 20, maps = ["yard"] }
		search = { seed = 1, founders = 12, children = 16, population = 8, selection = "lexicase" }`,
}

// writeConfig gives a new folder with one of smallRuns as c.toml, and the warriors that it names.
func writeConfig(t testing.TB, rules string) (dir string) {
	t.Helper()
	dir = t.TempDir()
	files := map[string]string{
		"c.toml":   fmt.Sprintf("rules = %q\n%s\n[fitness]\ndeepen_after = 20\nfirst_battles = 24\n", rules, smallRuns[rules]),
		"idle.red": "jmp 0, 0", "imp.red": "mov 0, 1", "bomber.red": "add #4, 3\nmov 2, @2\njmp -2",
	}
	if rules == "koth" {
		files["idle.red"], files["imp.red"] = "jmp 0 0", "mov 0 1"
	}
	for name, content := range files {
		writeWarrior(t, filepath.Join(dir, name), content)
	}
	return dir
}

func TestWorkersChangeNothing(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
	for rules := range smallRuns {
		t.Run(rules, func(t *testing.T) {
			t.Parallel()
			dir := writeConfig(t, rules)
			killed, whole := filepath.Join(dir, "killed.db"), filepath.Join(dir, "whole.db")
			start := []string{"-config", "c.toml", "-seed", "4"}
			if rules == "nano" { // where designs and plain warriors breed together
				start = append(start, "-set", "search.parts=@builtin")
			}
			cmd, _ := startEndless(t, dir, append(start, "-db", killed)...)
			if !await(func() bool { return mustQuery(t, killed, "SELECT count(*) > 4 FROM generations") == "1\n" }) {
				t.Fatal("the run stores no more generations")
			}
			_ = cmd.Process.Kill()
			_ = cmd.Wait()
			last := strings.TrimSpace(mustQuery(t, killed, "SELECT max(generation) + 4 FROM generations"))
			mustEvolve(t, dir, "resume", "-db", killed, "-generations", last)
			mustEvolve(t, dir, append(start, "-db", whole, "-generations", last)...)
			if diff := cmp.Diff(reproducible(t, whole), reproducible(t, killed)); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestCtrlCStopsAndExportCloses(t *testing.T) {
	t.Parallel()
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
	t.Parallel()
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
