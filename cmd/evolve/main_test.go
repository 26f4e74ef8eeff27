package main

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/evolve/evolve/internal/testkit"
)

// TestMain puts the real command on the PATH of every test here.
func TestMain(m *testing.M) {
	if os.Getenv("EVOLVE_CACHE") == "" {
		os.Setenv("EVOLVE_CACHE", "off") // a command that a test builds would use the user's
	}
	testscript.Main(m, map[string]func(){"evolve": main})
}

// TestScripts runs testdata/script, where $ROOT is the checkout and two commands
// are added:
//
//	status N PROGRAM ARG...   runs a program that must exit with status N
//	sql DB STATEMENT          prints rows as the sqlite3 shell does
func TestScripts(t *testing.T) {
	t.Parallel()
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata/script",
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("ROOT", testkit.Root())
			env.Defer(func() { requireFixedSeeds(env) })
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": func(ts *testscript.TestScript, _ bool, args []string) {
				if got := strconv.Itoa(exitStatus(ts.Exec(args[1], args[2:]...))); got != args[0] {
					ts.Fatalf("exit status %s, want %s", got, args[0])
				}
			},
			"sql": func(ts *testscript.TestScript, _ bool, args []string) {
				rows, err := queryRows(ts.MkAbs(args[0]), args[1])
				ts.Check(err)
				fmt.Fprint(ts.Stdout(), rows)
			},
		},
	})
}

// requireFixedSeeds fails a script that let a run draw its seed, since it could pass by luck.
// Scripts' own seeds are small, and drawn ones are not.
func requireFixedSeeds(env *testscript.Env) {
	databases, _ := filepath.Glob(filepath.Join(env.WorkDir, "*.db"))
	for _, path := range databases {
		// Some scripts make files that hold no runs.
		if drawn, _ := queryRows(path, "SELECT id FROM runs WHERE seed > 1000000"); drawn != "" {
			env.T().Fatal("give a seed to these runs of ", filepath.Base(path), ":\n", drawn)
		}
	}
}

// await waits for a condition, for far longer than a busy machine needs.
func await(done func() bool) bool {
	for deadline := time.Now().Add(3 * time.Minute); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}

func exitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// evolveIn prepares the real command, which dies with the test.
func evolveIn(t testing.TB, dir string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "evolve", args...)
	cmd.Dir = dir
	return cmd
}

// mustEvolve runs the real command to a good end, and gives its standard output.
func mustEvolve(t testing.TB, dir string, args ...string) string {
	t.Helper()
	var stderr bytes.Buffer
	cmd := evolveIn(t, dir, args...)
	cmd.Stderr = &stderr
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("evolve %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return string(stdout)
}

// queryRows gives a statement's rows, a line each, with | between the values.
func queryRows(path, statement string) (string, error) {
	db, err := sql.Open("sqlite3", path+"?_busy_timeout=10000")
	if err != nil {
		return "", err
	}
	defer db.Close()
	rows, err := db.Query(statement)
	if err != nil {
		return "", err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return "", err
	}
	var text strings.Builder
	values, targets := make([]sql.NullString, len(columns)), make([]any, len(columns))
	for i := range values {
		targets[i] = &values[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return "", err
		}
		cells := make([]string, len(values))
		for i, value := range values {
			cells[i] = value.String
		}
		text.WriteString(strings.Join(cells, "|") + "\n")
	}
	return text.String(), rows.Err()
}

func mustQuery(t testing.TB, path, statement string) string {
	t.Helper()
	rows, err := queryRows(path, statement)
	if err != nil {
		t.Fatalf("%s: %v", statement, err)
	}
	return rows
}

// reproducible is all of a database that a seed decides, which leaves out timings.
func reproducible(t testing.TB, path string) string {
	t.Helper()
	var all strings.Builder
	for _, statement := range []string{
		"SELECT id, rules, seed, status, champion_id FROM runs",
		"SELECT id, name, source, weight, role, generation, retired FROM opponents",
		"SELECT name, source, weight, role FROM seeds",
		"SELECT generation, best, mean, stddev, diversity, candidates, battles, champion_id, validation FROM generations",
		"SELECT id, generation, island, origin, score, points, battles, exact, source FROM warriors",
		"SELECT * FROM parents ORDER BY child_id, mate",
		"SELECT * FROM matchups ORDER BY warrior_id, opponent_id",
		"SELECT * FROM operators",
		"SELECT * FROM famous",
		"SELECT * FROM places",
		"SELECT * FROM measurements",
		"SELECT * FROM elites",
		"SELECT counters, hex(search) FROM checkpoints",
	} {
		all.WriteString(statement + "\n" + mustQuery(t, path, statement))
	}
	return all.String()
}
