package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
)

func TestViewsLeaveABadDatabaseAlone(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	mustQuery(t, filepath.Join(dir, "foreign.db"), "CREATE TABLE runs (id)")
	if err := os.WriteFile(filepath.Join(dir, "empty.db"), nil, 0o666); err != nil {
		t.Fatal(err)
	}
	folder := func() (state string) {
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			content, _ := os.ReadFile(filepath.Join(dir, entry.Name()))
			state += entry.Name() + string(content)
		}
		return state
	}
	before := folder()
	for db, want := range map[string]string{"missing.db": "no such database", "empty.db": "is empty", "foreign.db": "another program's"} {
		for _, command := range [][]string{
			{"runs"}, {"runs", "-delete", "1"}, {"show"}, {"lineage"}, {"compare"}, {"query", "SELECT 1"}, {"report", "-o", "run.html"},
			{"serve", "-listen", "127.0.0.1:0"},
		} {
			output, err := evolveIn(t, dir, append([]string{command[0], "-db", db}, command[1:]...)...).CombinedOutput()
			if exitStatus(err) != 1 || !strings.Contains(string(output), want) {
				t.Errorf("%v on %s: %v, %s", command, db, err, output)
			}
		}
	}
	if folder() != before {
		t.Error("a file was made or changed")
	}
}

func TestTheDatabasePage(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	// Every warrior descends from a seed that is easily bettered, so the champion has ancestors.
	writeWarrior(t, filepath.Join(dir, "weak.red"), "spl 2\ndat 0\njmp 0")
	writeWarrior(t, filepath.Join(dir, "hill.toml"), `rules = "nano"
		hill = { sparring = 0, validation = ["@builtin"] }
		search = { children = 48, start_from = ["weak.red"], founders = 0, random_share = 0.0, parts = [] }
		fitness.first_battles = 48`)
	mustEvolve(t, dir, "-config", "hill.toml", "-seed", "1", "-generations", "10")
	db, page := filepath.Join(dir, "runs.db"), testkit.Source(t, filepath.Join(testkit.Root(), "docs", "database.md")).Text

	for name := range strings.FieldsSeq(mustQuery(t, db, "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite%'")) {
		if !strings.Contains(page, "\n| `"+name+"` |") {
			t.Errorf("the page does not describe %s", name)
		}
	}
	queries := regexp.MustCompile("(?s)```sql\n(.*?)```").FindAllStringSubmatch(page, -1)
	if len(queries) < 10 || !strings.Contains(page, "WITH RECURSIVE") {
		t.Errorf("found only %d queries, or no recursive one", len(queries))
	}
	for _, query := range queries {
		var rows []map[string]any
		if err := json.Unmarshal([]byte(mustEvolve(t, dir, "query", "-json", query[1])), &rows); err != nil || len(rows) == 0 {
			t.Fatalf("no rows (%v) from\n%s", err, query[1])
		}
		if strings.Contains(query[1], "RECURSIVE") {
			champion := mustQuery(t, db, "SELECT warrior_id FROM champions")
			if fmt.Sprintln(rows[0]["id"]) != champion || len(rows) < 2 || rows[len(rows)-1]["origin"] != "seed" {
				t.Errorf("the ancestors do not run from warrior %s to the seed: %v", champion, rows)
			}
		}
	}

	for view, plain := range map[string]string{
		"SELECT operator, candidates, battles, survivors, improvements FROM operator_success ORDER BY 1": `
			SELECT operator, sum(candidates), sum(battles), sum(survivors), sum(improvements) FROM operators GROUP BY 1 ORDER BY 1`,
		"SELECT operator, rate FROM operator_success ORDER BY 1":                  "SELECT operator, rate FROM operators WHERE generation = 10 ORDER BY 1",
		"SELECT total_battles FROM progress WHERE generation = 7":                 "SELECT sum(battles) FROM generations WHERE generation <= 7",
		"SELECT round(avg(score), 6) FROM hardest_opponents WHERE role = 'hill'":  "SELECT round(score, 6) FROM champions",
		"SELECT sum(uses), round(sum(percent)) FROM opcode_use WHERE run_id = 1 ": "SELECT sum(json_array_length(opcodes)), 100.0 * count(DISTINCT generation) FROM warriors",
	} {
		if got, want := mustQuery(t, db, view), mustQuery(t, db, plain); got != want {
			t.Errorf("%s gives\n%swant\n%s", view, got, want)
		}
	}
}
