package runs

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func change(t *testing.T, store *Store, statements string) {
	t.Helper()
	if _, err := store.db.Exec(statements); err != nil {
		t.Fatal(err)
	}
}

func TestHistoryIsThinnedAndKeepsItsEnds(t *testing.T) {
	store := openNew(t)
	run := addFamily(t, store)
	change(t, store, `
		WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 10)
		INSERT INTO generations SELECT 1, i, i, 0, 0, 0, 0, 0, 14, iif(i IN (1, 2, 9), 10 * i, NULL), 0 FROM n`)
	history, err := store.History(t.Context(), run, 3)
	if err != nil {
		t.Fatal(err)
	}
	point := func(generation int) Point {
		return Point{Generation: generation, Statistics: Statistics{Best: float64(generation)}}
	}
	if diff := cmp.Diff([]Point{point(0), point(4), point(8), point(10)}, history); diff != "" {
		t.Error(diff)
	}
	readings, err := store.Validations(t.Context(), run, 3)
	if diff := cmp.Diff([]Reading{{2, 20}, {9, 90}}, readings); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestTheFirstFormatGetsItsOperatorTotals(t *testing.T) {
	store := openNew(t)
	addFamily(t, store)
	change(t, store, `
		INSERT INTO operators VALUES (1, 1, 'nudge', 0.5, 3, 9, 2, 0);
		DROP TRIGGER total_operators; DROP TABLE operator_totals;
		DROP VIEW progress; DROP VIEW operator_success; DROP VIEW hardest_opponents; DROP VIEW opcode_use; DROP VIEW hall_of_fame;
		DELETE FROM goose_db_version WHERE version_id > 1; PRAGMA user_version = 1`)
	migrated, err := Open(t.Context(), store.path, Read)
	if err != nil {
		t.Fatal(err)
	}
	defer migrated.Close()
	if got, err := ask(t.Context(), migrated, "SELECT * FROM operator_success"); got != "[[1 nudge 0.5 4 10 3 1 75 25]]" {
		t.Errorf("got %s, %v", got, err)
	}
}
