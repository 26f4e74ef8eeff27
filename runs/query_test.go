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

func ask(ctx context.Context, store *Store, statement string) (rows string, err error) {
	err = store.Query(ctx, statement, func(rowset Rowset) error {
		rows = fmt.Sprint(slices.Collect(rowset.Rows))
		return nil
	})
	return rows, err
}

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

func TestAQueryHasMathsAndStatistics(t *testing.T) {
	store := openNew(t)
	for statement, want := range map[string]string{
		"SELECT sqrt(9), sqrt('2.25'), sqrt(-1), sqrt(NULL), sqrt('x')":                             "[[3 1.5 <nil> <nil> <nil>]]",
		"SELECT floor(-1.5), ceil(1.2), floor(9007199254740993), floor(NULL)":                       "[[-2 2 9007199254740993 <nil>]]",
		"SELECT median(value), stddev(value) FROM json_each('[9, null, 1, 5]')":                     "[[5 4]]",
		"SELECT median(value) FROM json_each('[9, 1, 2.5, 2]')":                                     "[[2.25]]",
		"SELECT median(value), stddev(value) FROM json_each('[7]')":                                 "[[7 <nil>]]",
		"SELECT median(id), stddev(id) FROM runs":                                                   "[[<nil> <nil>]]",
		"SELECT median(value) FROM json_each('[1, 2, 3, 8]') GROUP BY value % 2 ORDER BY value % 2": "[[5] [2]]",
	} {
		expect(t, store, statement, want)
	}
}

func TestAValueCannotGrowWithoutEnd(t *testing.T) {
	_, err := ask(t.Context(), openNew(t), "WITH RECURSIVE d (s) AS (SELECT 'x' UNION ALL SELECT s || s FROM d) SELECT length(s) FROM d")
	if err == nil || !strings.Contains(err.Error(), "limited to 32 MB") {
		t.Errorf("got %v", err)
	}
}
