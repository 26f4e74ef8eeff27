package runs

import (
	"errors"
	"testing"
)

func TestDeleteTakesOneWholeRun(t *testing.T) {
	store := openNew(t)
	kept := addFamily(t, store)
	tables, err := collect(t.Context(), store, func(name *string) []any { return []any{name} },
		`SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('sqlite_sequence', 'goose_db_version')`)
	if err != nil {
		t.Fatal(err)
	}
	before := map[string]string{}
	for _, table := range tables {
		if before[table], err = ask(t.Context(), store, "SELECT * FROM "+table); err != nil || before[table] == "[]" {
			t.Fatalf("the test's run has no row in %s (%v)", table, err)
		}
	}
	if err := store.Delete(t.Context(), addFamily(t, store)); err != nil {
		t.Fatal(err)
	}
	for _, table := range tables {
		if after, _ := ask(t.Context(), store, "SELECT * FROM "+table); after != before[table] {
			t.Errorf("%s holds %s, want only run %d's %s", table, after, kept, before[table])
		}
	}
}

func TestALiveRunIsToldFromAKilledOne(t *testing.T) {
	store := openNew(t)
	writer, err := store.Create(t.Context(), Run{}, Inputs{})
	if err != nil {
		t.Fatal(err)
	}
	if summary, err := store.Summary(t.Context(), 0); err != nil || summary.Status != Running || summary.Generation != -1 {
		t.Errorf("with its writer: %+v, %v", summary, err)
	}
	if err := store.Delete(t.Context(), writer.RunID()); !errors.Is(err, ErrBusy) {
		t.Errorf("deleting a live run: %v", err)
	}
	// A process that is killed lets go of its lock, and leaves the file.
	if err := writer.lock.file.Unlock(); err != nil {
		t.Fatal(err)
	}
	if summary, err := store.Summary(t.Context(), 0); err != nil || summary.Status != Killed {
		t.Errorf("without its writer: %+v, %v", summary, err)
	}
	if err := store.Delete(t.Context(), writer.RunID()); err != nil {
		t.Errorf("deleting a killed run: %v", err)
	}
}
