package runs

import (
	"fmt"
	"path/filepath"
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
		INSERT INTO generations SELECT 1, i, i, 0, 0, 0, 0, 0, 14, NULL, 0, NULL FROM n;
		INSERT INTO measurements SELECT 1, column1, column2, 'validation', 14, 0, column3, 1, 0, NULL, NULL
		FROM (VALUES (1, 0, 10), (2, 0, 20), (9, 0, 90), (10, 0, 95), (10, 1, 99))`)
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
	readings, err := store.Measurements(t.Context(), run, Validation, 3)
	if diff := cmp.Diff([]float64{20, 99}, measure(readings, func(m Measurement) float64 { return m.Value })); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestTheFirstFormatGetsItsOperatorTotals(t *testing.T) {
	path := filepath.Join(t.TempDir(), "runs.db")
	tables, err := migrations.ReadFile("migrations/00001_tables.sql")
	must(t, err)
	execOn(t, path, string(tables)+fmt.Sprintf(`
		PRAGMA application_id = %d;
		CREATE TABLE goose_db_version (id INTEGER PRIMARY KEY, version_id, is_applied, tstamp TIMESTAMP DEFAULT (datetime()));
		INSERT INTO goose_db_version (version_id, is_applied) VALUES (0, 1), (1, 1);
		INSERT INTO runs (rules, seed, config, status) VALUES ('', 0, '', 'stopped');
		INSERT INTO operators VALUES (1, 0, 'nudge', 1, 1, 1, 1, 1), (1, 1, 'nudge', 0.5, 3, 9, 2, 0)`, applicationID))
	expect(t, openAt(t, path, Read), "SELECT * FROM operator_success", "[[1 nudge 0.5 4 10 3 1 75 25]]")
}

func TestASummaryHasOnlyItsChampionsValidationScore(t *testing.T) {
	store := openNew(t)
	run := addFamily(t, store)
	for _, step := range []struct{ row, want string }{
		{`1, 0, 0, 'validation', 14, 0, 120`, "120"},
		{`1, 1, 0, 'validation', 13, 0, 130`, "none"},
		{`1, 1, 1, 'validation', 14, 0, 125`, "125"},
	} {
		change(t, store, `INSERT INTO measurements VALUES (`+step.row+`, 1, 0, NULL, NULL)`)
		summary, err := store.Summary(t.Context(), run)
		got := "none"
		if validation := summary.Validation(); validation != nil {
			got = fmt.Sprint(validation.Value)
		}
		if err != nil || got != step.want {
			t.Errorf("after %s: %s, %v", step.row, got, err)
		}
	}
}

func TestASummaryNamesAChampionThatIsASeed(t *testing.T) {
	store := openNew(t)
	run := addFamily(t, store)
	for _, step := range []struct{ change, want string }{
		{`UPDATE seeds SET name = 'by code.red', code = x'00'`, ""},
		{`UPDATE warriors SET origin = 'seed'`, "by code.red"},
		{`UPDATE warriors SET seed_name = 'stored.red'`, "stored.red"},
	} {
		change(t, store, step.change)
		if summary, err := store.Summary(t.Context(), run); err != nil || summary.ChampionSeed != step.want {
			t.Errorf("after %s: %q, %v", step.change, summary.ChampionSeed, err)
		}
	}
}
