package runs

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

func openNew(t *testing.T) *Store {
	t.Helper()
	store, err := Open(t.Context(), filepath.Join(t.TempDir(), "my runs é#%41.db"), Create)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { store.Close() })
	return store
}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func openAt(t *testing.T, path string, mode Mode) *Store {
	t.Helper()
	store, err := Open(t.Context(), path, mode)
	must(t, err)
	t.Cleanup(func() { store.Close() })
	return store
}

func startRun(t *testing.T, store *Store, label string) *Writer {
	t.Helper()
	writer, err := store.Create(t.Context(), Run{Label: label}, Inputs{})
	must(t, err)
	t.Cleanup(writer.Close)
	return writer
}

func expect(t *testing.T, store *Store, statement, want string) {
	t.Helper()
	if got, err := ask(t.Context(), store, statement); got != want {
		t.Errorf("%s: got %s, %v; want %s", statement, got, err, want)
	}
}

func execOn(t *testing.T, path, statements string) {
	t.Helper()
	db, err := sql.Open("sqlite3", path)
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	if _, err := db.Exec(statements); err != nil {
		t.Fatal(err)
	}
}

func TestOpenRefusesAndLeavesAlone(t *testing.T) {
	ours := func(change string) func(string) {
		return func(path string) {
			store, err := Open(t.Context(), path, Create)
			if err != nil {
				t.Fatal(err)
			}
			store.Close()
			execOn(t, path, change)
		}
	}
	for name, c := range map[string]struct {
		make  func(path string)
		modes []Mode
		want  string
	}{
		"missing":         {func(string) {}, []Mode{Read, Write}, "no such database"},
		"empty":           {func(path string) { _ = os.WriteFile(path, nil, 0o666) }, []Mode{Read, Write}, "holds no runs"},
		"text":            {func(path string) { _ = os.WriteFile(path, []byte("rules = 'nano'\n"), 0o666) }, []Mode{Read, Create}, "not a database"},
		"folder":          {func(path string) { _ = os.Mkdir(path, 0o777) }, []Mode{Read, Create}, "a folder"},
		"foreign":         {func(path string) { execOn(t, path, "CREATE TABLE runs (id)") }, []Mode{Read, Create}, "another program's"},
		"newer":           {ours("PRAGMA user_version = 999"), []Mode{Read, Create}, "a newer version of evolve"},
		"newer migration": {ours("INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)"), []Mode{Read, Create}, "a newer version"},
	} {
		path := filepath.Join(t.TempDir(), "runs.db")
		c.make(path)
		before, errBefore := os.ReadFile(path)
		for _, mode := range c.modes {
			if _, err := Open(t.Context(), path, mode); err == nil || !strings.Contains(err.Error(), c.want) || !strings.HasPrefix(err.Error(), path) {
				t.Errorf("%s: got %v", name, err)
			}
		}
		if after, errAfter := os.ReadFile(path); !bytes.Equal(before, after) || (errBefore == nil) != (errAfter == nil) {
			t.Errorf("%s: the file changed", name)
		}
	}
}

func TestManyMayCreateOneFileAtOnce(t *testing.T) {
	path := filepath.Join(t.TempDir(), "runs.db")
	var group sync.WaitGroup
	for range 6 {
		group.Go(func() {
			store, err := Open(t.Context(), path, Create)
			if err != nil {
				t.Error(err)
				return
			}
			defer store.Close()
			writer, err := store.Create(t.Context(), Run{Rules: "toy"}, Inputs{})
			if err != nil {
				t.Error(err)
				return
			}
			writer.Close()
		})
	}
	group.Wait()
	store, err := Open(t.Context(), path, Read)
	if err != nil {
		t.Fatal(err)
	}
	newest, err := store.Run(t.Context(), 0)
	if store.Close(); newest.ID != 6 {
		t.Errorf("the newest run is %d: %v", newest.ID, err)
	}
	if files, _ := filepath.Glob(path + "*"); len(files) != 1 {
		t.Errorf("left %q", files)
	}
}

func TestARunHasOneWriter(t *testing.T) {
	store := openNew(t)
	first, err := store.Create(t.Context(), Run{Rules: "toy"}, Inputs{})
	if err != nil {
		t.Fatal(err)
	}
	if _, err := store.Claim(t.Context(), first.RunID()); !errors.Is(err, ErrBusy) {
		t.Errorf("a second writer got %v", err)
	}
	first.Close()
	second, err := store.Claim(t.Context(), first.RunID())
	if err != nil {
		t.Fatal(err)
	}
	second.Close()
}

func TestAFullDiskLosesNothing(t *testing.T) {
	store := openNew(t)
	writer, err := store.Create(t.Context(), Run{Rules: "toy", Config: "small"}, Inputs{})
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	if _, err := store.db.Exec("PRAGMA max_page_count = 1"); err != nil {
		t.Fatal(err)
	}
	if err := writer.Resume(t.Context(), strings.Repeat("large", 100_000)); err == nil || !strings.Contains(err.Error(), "disk is full") {
		t.Errorf("got %v", err)
	}
	if run, err := store.Run(t.Context(), 0); run.Config != "small" {
		t.Errorf("the run is now %.20q: %v", run.Config, err)
	}
}

func TestPathsBecomeURIsWithoutAHost(t *testing.T) {
	for path, want := range map[string]string{
		"/home/me/my runs?#%41.db": "file:///home/me/my%20runs%3F%23%2541.db?",
		"C:/Users/me/runs.db":      "file:///C:/Users/me/runs.db?",
		"//server/share/runs.db":   "file:////server/share/runs.db?",
	} {
		if got := (address{file: filepath.FromSlash(path)}).uri(); !strings.HasPrefix(got, want) {
			t.Errorf("%s became %s", path, got)
		}
	}
}

// The integrity check of SQLite 3.40, which is Debian 12's, finds false NULLs in other such tables.
func TestTablesWithoutRowidsBeginWithTheirKeys(t *testing.T) {
	const keyColumns = `FROM pragma_table_list t, pragma_table_info(t.name) c WHERE t.wr AND c.pk`
	store := openNew(t)
	expect(t, store, "SELECT count(*) > 0 "+keyColumns, "[[1]]")
	expect(t, store, "SELECT t.name "+keyColumns+" AND c.pk != c.cid + 1", "[]")
}

func TestSettingsFollowTheConfig(t *testing.T) {
	store := openNew(t)
	writer, err := store.Create(t.Context(), Run{Config: `
		rules = 'nano'
		hill = { warriors = ['a = b', 'C:\new'], weights = { 'a.red' = 2.5 } }
		search = { seed = 9223372036854775807, adapt = true, share = 0.15, target = inf, time = '1m' }`}, Inputs{})
	must(t, err)
	defer writer.Close()
	expect(t, store, "SELECT key, quote(value) FROM settings", `[[hill.warriors '["a = b","C:\\new"]'] [hill.weights '{"a.red":2.5}'] `+
		`[rules 'nano'] [search.adapt 1] [search.seed 9223372036854775807] [search.share 0.15] [search.target NULL] [search.time '1m']]`)
	must(t, writer.Resume(t.Context(), "search.generations = 9"))
	expect(t, store, "SELECT * FROM settings", "[[1 search.generations 9]]")
}
