//go:build unix

package runs

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// copyFiles copies some of a database's files to a new folder, as cp would.
func copyFiles(t *testing.T, database string, suffixes ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "runs.db")
	for _, suffix := range suffixes {
		content, err := os.ReadFile(database + suffix)
		must(t, err, os.WriteFile(path+suffix, content, 0o666))
	}
	return path
}

func TestAWriterWhoseFileGoesSavesAllOfIt(t *testing.T) {
	for name, mishap := range map[string]func(path string) error{
		"rm runs.db":     os.Remove,
		"rm runs.db-wal": func(path string) error { return os.Remove(path + "-wal") },
		"rm runs.db-shm": func(path string) error { return os.Remove(path + "-shm") },
		"rm runs.db*": func(path string) error {
			return errors.Join(os.Remove(path), os.Remove(path+"-wal"), os.Remove(path+"-shm"), os.Remove(path+"-run2.lock"))
		},
		"rm -r folder":     func(path string) error { return os.RemoveAll(filepath.Dir(path)) },
		"mv runs.db other": func(path string) error { return os.Rename(path, path+".old") },
		"mv other runs.db": func(path string) error {
			return errors.Join(os.WriteFile(path+".new", nil, 0o666), os.Rename(path+".new", path))
		},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "runs.db")
			t.Setenv("TMPDIR", t.TempDir())
			store := openAt(t, path, Create)
			addFamily(t, store)
			writer := startRun(t, store, "live")
			must(t, mishap(path))

			err := writer.Resume(t.Context(), "the last change")
			moved, ok := errors.AsType[*MovedError](err)
			if !ok || !strings.HasPrefix(err.Error(), path) || !strings.Contains(err.Error(), moved.Saved) {
				t.Fatalf("got %v", err)
			}
			if again := writer.SetStatus(t.Context(), Stopped); !errors.Is(again, err) {
				t.Errorf("the next change gave %v", again)
			}
			writer.Close()
			store.Close()

			// Giving it the old name again must not bring the old log to bear on it.
			must(t, os.MkdirAll(filepath.Dir(path), 0o777), os.Rename(moved.Saved, path))
			if _, err := os.Stat(path + logSuffix); err == nil {
				t.Error("the old log is still there")
			}
			saved := openAt(t, path, Write)
			expect(t, saved, "SELECT config, (SELECT count(*) FROM warriors) FROM runs WHERE id = 2", "[[the last change 4]]")
			resumed, err := saved.Claim(t.Context(), 2)
			must(t, err)
			resumed.Close()
		})
	}
}

func TestANewDatabaseSharesNothingWithADeletedOne(t *testing.T) {
	path := filepath.Join(t.TempDir(), "runs.db")
	old := startRun(t, openAt(t, path, Create), "old")
	site := openAt(t, path, Read)
	labels := func() (all string) {
		summaries, err := site.Summaries(t.Context())
		must(t, err)
		for _, run := range summaries {
			all += run.Label + " " + string(run.Status) + ";"
		}
		return all
	}
	if got := labels(); got != "old running;" {
		t.Errorf("at first: %q", got)
	}
	must(t, os.Remove(path))
	fresh := startRun(t, openAt(t, path, Create), "new")
	if _, ok := errors.AsType[*MovedError](old.SetStatus(t.Context(), Finished)); !ok {
		t.Error("the old run went on")
	}
	old.Close()
	must(t, fresh.Resume(t.Context(), ""))
	if got := labels(); got != "new running;" {
		t.Errorf("after a new run: %q", got)
	}
	must(t, os.Remove(path))
	if got := labels(); got != "" {
		t.Errorf("without a file: %q", got)
	}
}

func TestTheFileKeepsUpWithItsLog(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "runs.db")
		store := openAt(t, path, Create)
		startRun(t, store, "first")
		expect(t, openAt(t, copyFiles(t, path, ""), Read), "SELECT label FROM runs", "[]")
		time.Sleep(checkpointEvery)
		synctest.Wait()
		expect(t, openAt(t, copyFiles(t, path, ""), Read), "SELECT label FROM runs", "[[first]]")

		// Another connection keeps SQLite from emptying the log by itself at the end.
		openAt(t, path, Write)
		startRun(t, store, "second")
		store.Close()
		expect(t, openAt(t, copyFiles(t, path, ""), Read), "SELECT label FROM runs", "[[first] [second]]")
	})
}

func TestABackupIsWholeAndReplacesNothing(t *testing.T) {
	store, folder := openNew(t), t.TempDir()
	startRun(t, store, "only in the log")
	path := filepath.Join(folder, "copy.db")
	must(t, openAt(t, store.path, Read).Backup(t.Context(), path), os.WriteFile(filepath.Join(folder, "killed.db-wal"), nil, 0o666))
	for name, want := range map[string]string{"copy.db": "exists", "killed.db": "killed.db-wal exists", "nowhere/copy.db": "folder does not exist"} {
		if err := store.Backup(t.Context(), filepath.Join(folder, name)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("to %s: %v", name, err)
		}
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 2 {
		t.Errorf("the folder holds %v", entries)
	}
	backup := openAt(t, path, Write)
	expect(t, backup, "SELECT label FROM runs", "[[only in the log]]")
	if _, err := os.Stat(path + logSuffix); err != nil {
		t.Errorf("a backup is not in WAL mode when it is written: %v", err)
	}
}
