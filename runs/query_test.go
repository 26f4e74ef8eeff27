package runs

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func ask(ctx context.Context, store *Store, statement string) (answer string, err error) {
	err = store.Query(ctx, statement, func(rowset Rowset) error {
		answer = fmt.Sprint(slices.Collect(rowset.Rows))
		return nil
	})
	return answer, err
}

// The store is open for writing here, so that only the authorizer stands in the way.
func TestAQueryOnlyReads(t *testing.T) {
	store, other := openNew(t), filepath.Join(t.TempDir(), "other.db")
	for _, statement := range []string{
		"DELETE FROM runs", "UPDATE runs SET seed = 1 RETURNING id", "WITH x AS (SELECT 1) INSERT INTO files SELECT 1, 'a', 'b' FROM x",
		"DROP VIEW progress", "CREATE TEMP TABLE x (y)", "ANALYZE", "BEGIN IMMEDIATE", "VACUUM",
		"PRAGMA query_only = false", "PRAGMA user_version = 9", "PRAGMA journal_mode = DELETE", "SELECT * FROM pragma_optimize",
		"VACUUM INTO '" + other + "'", "ATTACH '" + other + "' AS other",
	} {
		if _, err := ask(t.Context(), store, statement); err == nil || !strings.Contains(err.Error(), "may only read") {
			t.Errorf("%s: %v", statement, err)
		}
	}
	if _, err := os.Stat(other); err == nil {
		t.Error("a query wrote another file")
	}
	writer, err := store.Create(t.Context(), Run{}, Inputs{})
	if err != nil {
		t.Fatalf("the authorizer outlived its query: %v", err)
	}
	writer.Close()
}

func TestAQueryIsOneStatement(t *testing.T) {
	store := openNew(t)
	for statement, want := range map[string]string{
		"SELECT ';' AS [;], '--', 'it''s;'; -- done; really": "[[; -- it's;]]",
		"; /* a; b */ SELECT 1;;":                            "[[1]]",
		"SELECT value FROM json_each('[1.5, null]')":         "[[1.5] [<nil>]]",
		"SELECT name FROM pragma_table_info('files')":        "[[run_id] [path] [content]]",
		"SELECT 1; SELECT 2":                                 "give one statement at a time",
		"SELECT '/*'; DELETE FROM runs":                      "give one statement at a time",
		" -- nothing":                                        "the query is empty",
	} {
		got, err := ask(t.Context(), store, statement)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", statement, got, want)
		}
	}
}

func TestAnEndlessQueryCanBeStopped(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	err := openNew(t).Query(ctx, "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT i FROM n WHERE i = 1", func(rowset Rowset) error {
		for range rowset.Rows {
			go cancel()
		}
		return nil
	})
	if cancel(); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
