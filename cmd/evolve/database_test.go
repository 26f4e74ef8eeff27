//go:build unix

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/runs"
)

func noErrors(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestARunWhoseDatabaseGoesStopsAndCanBeResumed(t *testing.T) {
	t.Parallel()
	for _, mishap := range []string{"rm runs.db*", "mv runs.db other.db"} {
		dir := writeConfig(t, "nano")
		run, stderr := startEndless(t, dir, "-config", "c.toml", "-seed", "1")
		shell := exec.CommandContext(t.Context(), "sh", "-c", mishap)
		shell.Dir = dir
		noErrors(t, shell.Run())
		said, _ := io.ReadAll(stderr)
		saved := regexp.MustCompile(`runs.db was deleted or moved .* saved in (.*)`).FindSubmatch(said)
		if err := run.Wait(); exitStatus(err) != 1 || saved == nil || strings.Count(string(said), "saved in") != 1 {
			t.Fatalf("after %s: %v\n%s", mishap, err, said)
		}
		path := string(saved[1])
		if !strings.Contains(string(said), "Resume with: evolve resume -db "+shellWord(path)) {
			t.Errorf("after %s, the way to resume does not name %s:\n%s", mishap, path, said)
		}
		last := strings.TrimSpace(mustQuery(t, path, "SELECT max(generation) + 1 FROM generations"))
		mustEvolve(t, dir, "resume", "-db", path, "-generations", last)
		if got := mustQuery(t, path, "SELECT count(*) - 1, status FROM generations, runs"); got != last+"|finished\n" {
			t.Errorf("after %s and a resume to generation %s: %s", mishap, last, got)
		}
	}
}

func TestTheSiteFollowsADeletedDatabase(t *testing.T) {
	t.Parallel()
	dir := writeConfig(t, "nano")
	mustEvolve(t, dir, "-config", "c.toml", "-generations", "0", "-seed", "111111")
	server := evolveIn(t, dir, "serve", "-listen", "127.0.0.1:0")
	stdout, err := server.StdoutPipe()
	noErrors(t, err, server.Start())
	t.Cleanup(func() { _ = server.Wait() }) // the test's end kills it
	address, err := bufio.NewReader(stdout).ReadString('\n')
	noErrors(t, err)
	expectSeeds := func(want string) {
		t.Helper()
		response, err := http.Get(strings.TrimSpace(address))
		noErrors(t, err)
		defer response.Body.Close()
		page, _ := io.ReadAll(response.Body)
		if got := regexp.MustCompile(`111111|222222`).Find(page); response.StatusCode != http.StatusOK || string(got) != want {
			t.Errorf("status %d and the seed %q, want %q", response.StatusCode, got, want)
		}
	}
	expectSeeds("111111")
	noErrors(t, os.Remove(filepath.Join(dir, "runs.db")))
	mustEvolve(t, dir, "-config", "c.toml", "-generations", "0", "-seed", "222222")
	expectSeeds("222222")
	noErrors(t, os.Remove(filepath.Join(dir, "runs.db")))
	expectSeeds("")
}

// writeRun stores a run, which stays in the log for as long as the test goes on.
func writeRun(t *testing.T, path, label string) {
	store, err := runs.Open(t.Context(), path, runs.Create)
	noErrors(t, err)
	t.Cleanup(func() { store.Close() })
	writer, err := store.Create(t.Context(), runs.Run{Label: label}, runs.Inputs{})
	noErrors(t, err)
	t.Cleanup(writer.Close)
}

// awaitEmptyLog empties a database's log, which succeeds only once no reader holds it.
func awaitEmptyLog(t *testing.T, path string) {
	t.Helper()
	if !await(func() bool { return mustQuery(t, path, "PRAGMA wal_checkpoint(TRUNCATE)") == "0|0|0\n" }) {
		t.Fatal("a reader still holds the log")
	}
}

func TestAQueryThatWaitsForItsReaderLetsGoOfTheLog(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "runs.db")
	writeRun(t, path, "")
	query := evolveIn(t, "", "query", "-db", path, "-csv", `
		WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2000) SELECT hex(zeroblob(500)) FROM runs, n`)
	stdout, err := query.StdoutPipe()
	noErrors(t, err, query.Start())
	rows := bufio.NewScanner(stdout)
	rows.Scan()
	writeRun(t, path, "")
	awaitEmptyLog(t, path)
	count := 0
	for rows.Scan() {
		count++
	}
	if err := query.Wait(); err != nil || count != 2000 {
		t.Errorf("%d rows: %v", count, err)
	}
}

// unprivileged gives a way to run the command so that permissions bind it, with a
// temporary folder of its own. Root may write anywhere, so root runs it as nobody.
func unprivileged(t *testing.T) (run func(dir string, args ...string) (string, error), temporary string) {
	folder := t.TempDir()
	installed, _ := exec.LookPath("evolve")
	program, temporary := filepath.Join(folder, "evolve"), filepath.Join(folder, "tmp")
	noErrors(t, os.Link(installed, program), os.Mkdir(temporary, 0o777), os.Chmod(temporary, 0o777), os.Chmod(filepath.Dir(folder), 0o755))
	return func(dir string, args ...string) (string, error) {
		cmd := exec.CommandContext(t.Context(), program, args...)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "TMPDIR="+temporary)
		if os.Geteuid() == 0 {
			cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
		}
		output, err := cmd.CombinedOutput()
		return string(output), err
	}, temporary
}

func folderState(t *testing.T, dir string) (state string) {
	entries, err := os.ReadDir(dir)
	noErrors(t, err)
	for _, entry := range entries {
		info, err := entry.Info()
		noErrors(t, err)
		state += fmt.Sprintln(entry.Name(), info.Size(), info.ModTime())
	}
	return state
}

func TestAProtectedDatabaseIsReadAndLeftAlone(t *testing.T) {
	t.Parallel()
	run, temporary := unprivileged(t)
	released, current := releasedDatabase(t), releasedDatabase(t)
	mustQuery(t, released, "PRAGMA journal_mode = WAL")
	migrate(t, current)
	mustQuery(t, current, "UPDATE runs SET crowned = false") // export cannot store a closing step
	live := releasedDatabase(t)
	writeRun(t, live, "in the log")

	for name, c := range map[string]struct {
		database string
		suffixes []string
		runs     int
	}{
		"of the released format": {released, []string{""}, 5},
		"of today's format":      {current, []string{""}, 5},
		"of a killed run":        {live, []string{"", "-wal", "-shm"}, 6},
		"with only its log":      {live, []string{"", "-wal"}, 6},
	} {
		for what, modes := range map[string]struct{ file, folder os.FileMode }{"file": {0o444, 0o777}, "folder": {0o444, 0o555}} {
			dir := t.TempDir()
			for _, suffix := range c.suffixes {
				// Closing the file in this process would drop the live store's locks.
				copied := filepath.Join(dir, "runs.db"+suffix)
				noErrors(t, exec.CommandContext(t.Context(), "cp", c.database+suffix, copied).Run(), os.Chmod(copied, modes.file))
			}
			noErrors(t, os.Chmod(dir, modes.folder))
			before, backup := folderState(t, dir), filepath.Join(temporary, "backup.db")
			for _, step := range []struct {
				args   []string
				status int
				want   string
			}{
				{[]string{"query", "SELECT count(*) || ' runs' FROM runs WHERE label IS NOT NULL"}, 0, fmt.Sprint(c.runs, " runs")},
				{[]string{"export", "-run", "2"}, 0, ";redcode"},
				{[]string{"backup", backup}, 0, "copied"},
				{[]string{"runs", "-delete", "1"}, 1, "is read-only"},
			} {
				if output, err := run(dir, step.args...); exitStatus(err) != step.status || !strings.Contains(output, step.want) {
					t.Errorf("a read-only %s %s: %s gave %v\n%s", what, name, step.args[0], err, output)
				}
			}
			_ = os.Remove(backup)
			if diff := cmp.Diff(before, folderState(t, dir)+folderState(t, temporary)); diff != "" {
				t.Errorf("a read-only %s %s:\n%s", what, name, diff)
			}
			noErrors(t, os.Chmod(dir, 0o755))
		}
	}
}

func TestAnotherUsersRunCanBeReadWhileItGoesOn(t *testing.T) {
	t.Parallel()
	run, _ := unprivileged(t)
	dir := t.TempDir()
	writeRun(t, filepath.Join(dir, "runs.db"), "in the log")
	if output, err := run(dir, "runs"); err != nil || !regexp.MustCompile(`in the log .* running`).MatchString(output) {
		t.Errorf("%v\n%s", err, output)
	}
}
