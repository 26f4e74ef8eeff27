//go:build slow && unix

package main

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func TestSlowFiftyKills(t *testing.T) {
	t.Parallel()
	dir := writeConfig(t, "nano")
	killed, whole := filepath.Join(dir, "killed.db"), filepath.Join(dir, "whole.db")
	mustEvolve(t, dir, "-config", "c.toml", "-seed", "1", "-db", killed, "-generations", "0")
	chance := rand.New(rand.NewPCG(1, 1))
	for kill := range 50 {
		cmd := evolveIn(t, dir, "resume", "-db", killed, "-generations", "100000000")
		if kill%5 > 0 { // the others die while they start up
			cmd, _ = startEndless(t, dir, "resume", "-db", killed)
		} else if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		// The pause only moves the kill about: no moment may harm the database.
		time.Sleep(time.Duration(chance.IntN(60_000)) * time.Microsecond)
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
		if got := mustQuery(t, killed, "PRAGMA integrity_check") + mustQuery(t, killed, "PRAGMA foreign_key_check"); got != "ok\n" {
			t.Fatalf("after kill %d: %s", kill, got)
		}
	}
	last := strings.TrimSpace(mustQuery(t, killed, "SELECT max(generation) + 3 FROM generations"))
	mustEvolve(t, dir, "resume", "-db", killed, "-generations", last)
	mustEvolve(t, dir, "-config", "c.toml", "-seed", "1", "-db", whole, "-generations", last)
	// Generation 0's champion was scored exactly at the first stop, and in one file only.
	first := strings.TrimSpace(mustQuery(t, killed, "SELECT min(warrior_id) FROM outcomes"))
	for _, path := range []string{killed, whole} {
		mustQuery(t, path, "UPDATE warriors SET score = 0, points = 0, battles = 0, exact = 0 WHERE id = "+first)
		mustQuery(t, path, "DELETE FROM tallies WHERE warrior_id = "+first)
	}
	if diff := cmp.Diff(reproducible(t, whole), reproducible(t, killed)); diff != "" {
		t.Error(diff)
	}
}

// limited prepares the command under the shell's ulimit settings.
func limited(t *testing.T, dir, limits string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "sh", append([]string{"-c", limits + `; exec evolve "$@"`, "sh"}, args...)...)
	cmd.Dir = dir
	return cmd
}

func TestSlowAFullDiskLosesNothing(t *testing.T) {
	t.Parallel()
	dir := writeConfig(t, "nano")
	full, whole := filepath.Join(dir, "full.db"), filepath.Join(dir, "whole.db")
	output, err := limited(t, dir, "ulimit -f 2000", "-config", "c.toml", "-seed", "1", "-db", full, "-generations", "100000").CombinedOutput()
	if exitStatus(err) != 1 || !strings.Contains(string(output), "the disk is full") || !strings.Contains(string(output), "Resume with") {
		t.Fatalf("%v: %s", err, output)
	}
	last := strings.TrimSpace(mustQuery(t, full, "SELECT max(generation) + 3 FROM generations"))
	mustEvolve(t, dir, "resume", "-db", full, "-generations", last)
	mustEvolve(t, dir, "-config", "c.toml", "-seed", "1", "-db", whole, "-generations", last)
	if diff := cmp.Diff(reproducible(t, whole), reproducible(t, full)); diff != "" {
		t.Error(diff)
	}
}

func TestSlowAReadOnlyFolderIsExplained(t *testing.T) {
	t.Parallel()
	dir := writeConfig(t, "nano")
	mustEvolve(t, dir, "-config", "c.toml", "-generations", "1")
	before := reproducible(t, filepath.Join(dir, "runs.db"))
	run, _ := unprivileged(t)
	noErrors(t, os.Chmod(dir, 0o555))
	for _, args := range [][]string{{"-db", "new.db"}, {"resume"}} {
		said, err := run(dir, args...)
		if exitStatus(err) != 1 || !strings.Contains(said, "read-only") && !strings.Contains(said, "cannot write in its folder") {
			t.Errorf("%q: %v: %s", args, err, said)
		}
	}
	_ = os.Chmod(dir, 0o755)
	if reproducible(t, filepath.Join(dir, "runs.db")) != before {
		t.Error("the database changed")
	}
}

func TestSlowTwoRunsShareAFile(t *testing.T) {
	t.Parallel()
	dir := writeConfig(t, "nano")
	args := []string{"-config", "c.toml", "-seed", "1", "-generations", "30"}
	other := evolveIn(t, dir, args...)
	if err := other.Start(); err != nil {
		t.Fatal(err)
	}
	mustEvolve(t, dir, args...)
	if err := other.Wait(); err != nil {
		t.Fatal(err)
	}
	lineage := func(run int) string {
		return mustQuery(t, filepath.Join(dir, "runs.db"), fmt.Sprintf(`
			SELECT w.serial, w.source, w.score, p.serial, p.run_id = w.run_id FROM warriors w
			LEFT JOIN parents ON child_id = w.id LEFT JOIN warriors p ON p.id = parent_id WHERE w.run_id = %d ORDER BY 1, 4`, run))
	}
	if diff := cmp.Diff(lineage(1), lineage(2)); diff != "" || lineage(1) == "" {
		t.Error("one seed gave two runs:", diff)
	}
}
