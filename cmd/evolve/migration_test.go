package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/runs"
)

// releasedDatabase gives a new copy of the fixture of format 2, which holds five runs.
func releasedDatabase(t *testing.T) string {
	t.Helper()
	return copyOfFixture(t, "testdata/formats/2.db")
}

// copyOfFixture gives the path of a copy, in a folder of its own.
func copyOfFixture(t *testing.T, fixture string) string {
	t.Helper()
	content, err := os.ReadFile(fixture)
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "runs.db")
	if err := os.WriteFile(path, content, 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

// migrate opens a database as a command that writes does.
func migrate(t *testing.T, path string) {
	t.Helper()
	store, err := runs.Open(t.Context(), path, runs.Write)
	if err != nil {
		t.Fatal(err)
	}
	store.Close()
}

func TestMigratingKeepsEveryRow(t *testing.T) {
	t.Parallel()
	original, migrated := releasedDatabase(t), releasedDatabase(t)
	migrate(t, migrated)
	rows := 0
	for name := range strings.FieldsSeq(mustQuery(t, original,
		"SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') AND name NOT IN ('goose_db_version', 'sqlite_sequence')")) {
		columns := "SELECT group_concat('quote(' || name || ')') FROM pragma_table_info('" + name + "')"
		former := strings.TrimSpace(mustQuery(t, original, columns))
		if now := mustQuery(t, migrated, columns); !strings.HasPrefix(now, former) {
			t.Errorf("%s had the columns %s, and now has %s", name, former, now)
		}
		everything := "SELECT " + former + " FROM " + name + " ORDER BY " + former
		want := mustQuery(t, original, everything)
		if diff := cmp.Diff(want, mustQuery(t, migrated, everything)); diff != "" {
			t.Errorf("%s:\n%s", name, diff)
		}
		rows += strings.Count(want, "\n")
	}
	if rows < 1000 {
		t.Errorf("only %d lines were compared", rows)
	}
	const settings = "SELECT group_concat(value) FROM settings WHERE key = 'search.population'"
	if got := mustQuery(t, migrated, settings); got != "8,12,8,8,4\n" {
		t.Errorf("the old runs' populations are %s", got)
	}
}

func TestTheSQLiteShellFindsAMigratedDatabaseSound(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("sqlite3"); err != nil {
		testkit.Missing(t, "sqlite3")
	}
	path := releasedDatabase(t)
	migrate(t, path)
	const checks = "PRAGMA integrity_check; PRAGMA foreign_key_check; SELECT count(DISTINCT run_id) FROM settings"
	output, err := exec.CommandContext(t.Context(), "sqlite3", path, checks).CombinedOutput()
	if got := strings.Fields(string(output)); err != nil || !cmp.Equal(got, []string{"ok", "5"}) {
		t.Errorf("%v\n%s", err, output)
	}
}
