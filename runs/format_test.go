//go:build unix

package runs

import (
	"context"
	"database/sql"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pressly/goose/v3"
)

// killedWhileChanged gives a backup of 200 runs labelled "before", as a process leaves it
// that is killed with part of a change in the file.
func killedWhileChanged(t *testing.T) string {
	t.Helper()
	store, path := openNew(t), filepath.Join(t.TempDir(), "backup.db")
	_, err := store.db.Exec(`
		WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 200)
		INSERT INTO runs (rules, seed, config, status, label) SELECT '', i, hex(zeroblob(500)), 'stopped', 'before' FROM n`)
	must(t, err, store.Backup(t.Context(), path))
	conn, err := address{path, "mode=rw&_cache_size=1"}.connect()
	must(t, err)
	defer conn.Close()
	_, err = conn.Exec("BEGIN; UPDATE runs SET label = 'during'", nil)
	must(t, err)
	killed := copyFiles(t, path, "", journalSuffix)
	if content, _ := os.ReadFile(killed); !strings.Contains(string(content), "during") {
		t.Fatal("the change has not reached the file")
	}
	return killed
}

func TestALeftoverJournalIsUndone(t *testing.T) {
	t.Parallel()
	const labels = "SELECT label, count(*) FROM runs GROUP BY label"
	killed := killedWhileChanged(t)
	for _, mode := range []Mode{Read, Write, Create} {
		path := copyFiles(t, killed, "", journalSuffix)
		store := openAt(t, path, mode)
		expect(t, store, labels, "[[before 200]]")
		store.Close()
		expectAlone(t, path)

		must(t, os.WriteFile(path+journalSuffix, []byte(strings.Repeat("junk", 200)), 0o666))
		expect(t, openAt(t, path, mode), labels, "[[before 200]]")
	}

	// Root may write any file, so this goes straight to where a read-only one is read.
	store := &Store{kind: RunsKind}
	defer store.Close()
	db := sql.OpenDB(connector(func(ctx context.Context) (*connection, error) {
		conn, _, err := store.connectProtected(ctx, killed)
		return conn, err
	}))
	defer db.Close()
	var before int
	must(t, db.QueryRow("SELECT count(*) FROM runs WHERE label = 'before'").Scan(&before))
	if before != 200 || !hasJournal(killed) {
		t.Errorf("read-only: %d runs are as before, and the journal is kept: %v", before, hasJournal(killed))
	}
}

func TestABackupIsNotPutUnderALeftoverJournal(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "copy.db")
	must(t, os.WriteFile(path+journalSuffix, []byte("left"), 0o666))
	if err := openNew(t).Backup(t.Context(), path); err == nil || !strings.Contains(err.Error(), "copy.db-journal exists") {
		t.Errorf("got %v", err)
	}
}

// It is not parallel, since the registry is global.
func TestAnImportersOwnMigrationsStayOut(t *testing.T) {
	up := &goose.GoFunc{RunTx: func(context.Context, *sql.Tx) error {
		t.Error("its migration ran")
		return nil
	}}
	defer goose.ResetGlobalMigrations()
	must(t, goose.SetGlobalMigrations(goose.NewGoMigration(1, up, nil), goose.NewGoMigration(20250101120000, up, nil)))
	for _, kind := range []*Kind{RunsKind, HillKind} {
		path := filepath.Join(t.TempDir(), "runs.db")
		for _, mode := range []Mode{Create, Read} {
			store, err := kind.Open(t.Context(), path, mode)
			must(t, err)
			store.Close()
		}
	}
}

func TestAnotherProgramThatUsesGooseIsNotTakenForADump(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "theirs.db")
	execOn(t, path, `PRAGMA journal_mode = WAL; CREATE TABLE goose_db_version AS SELECT 1 AS version_id; CREATE TABLE runs (id)`)
	if _, err := Open(t.Context(), path, Create); err == nil || !strings.Contains(err.Error(), "another program's") {
		t.Errorf("got %v", err)
	}
	expectAlone(t, path)
}

func TestAReaderFollowsAnEarlierFormatThatChanges(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		path := copyFiles(t, "../cmd/evolve/testdata/formats/3.db", "")
		earlierRelease := address{path, "mode=rw&_journal_mode=WAL"}.open()
		defer earlierRelease.Close()
		reader := openAt(t, path, Read)
		for _, label := range []string{"first", "second"} {
			_, err := earlierRelease.Exec("UPDATE runs SET label = ?", label)
			must(t, err)
			time.Sleep(2 * time.Second)
			if run, err := reader.Run(t.Context(), 1); run.Label != label {
				t.Errorf("the label is %q, and not %q: %v", run.Label, label, err)
			}
		}
		var version int
		if err := earlierRelease.QueryRow("PRAGMA user_version").Scan(&version); version != 3 {
			t.Errorf("the format is now %d: %v", version, err)
		}
	})
}

func TestADatabaseIsNotMigratedUnderAnEarlierReleasesRun(t *testing.T) {
	t.Parallel()
	path := copyFiles(t, "../cmd/evolve/testdata/formats/3.db", "")
	held, err := takeLock(t.Context(), path, runLock(2), false)
	must(t, err)
	for _, mode := range []Mode{Write, Create} {
		if _, err := Open(t.Context(), path, mode); err == nil || !strings.Contains(err.Error(), "is writing run 2") {
			t.Errorf("got %v", err)
		}
	}
	if !openAt(t, path, Read).OfEarlierFormat() {
		t.Error("it was migrated")
	}
	must(t, held.file.Unlock()) // as a kill would, which leaves the file
	openAt(t, path, Write)
}
