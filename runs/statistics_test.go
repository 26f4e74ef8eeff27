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

func TestASummaryDoesWithMissingTallies(t *testing.T) {
	store := openNew(t)
	run := addFamily(t, store)
	for _, step := range []struct {
		change string
		want   *float64
	}{
		{`DELETE FROM tallies; INSERT INTO opponents (id, run_id, name, source, weight, role, generation, code)
		  SELECT value, 1, '', '', 1, 'validation', 0, x'00' FROM json_each('[7, 8, 9]')`, nil},
		{`UPDATE generations SET validation = 120`, new(120.0)},
		{`INSERT INTO tallies VALUES (14, 7, 1, 1, 0, NULL), (14, 8, 0, 0, 0, NULL)`, new(150.0)},
	} {
		change(t, store, step.change)
		summary, err := store.Summary(t.Context(), run)
		if diff := cmp.Diff(step.want, summary.Validation); err != nil || diff != "" {
			t.Errorf("after %s: %v %s", step.change, err, diff)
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
