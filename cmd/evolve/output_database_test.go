//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestNoCommandWritesOverADatabasesFiles(t *testing.T) {
	t.Parallel()
	dir := writeConfig(t, "nano")
	writeRun(t, filepath.Join(dir, "live.db"), "")
	mustEvolve(t, dir, "hill", "new", "-rules", "nano", "club.hill")
	writeWarrior(t, filepath.Join(dir, "live.s"), ".name \"a\"\n.comment \"b\"\nlive %1\n")
	for link, target := range map[string]string{"to-log": "live.db-wal", "to-journal": "club.hill-journal", "here": ".", "live.cor": "live.db"} {
		noErrors(t, os.Symlink(target, filepath.Join(dir, link)))
	}
	names := func() []string {
		paths, _ := filepath.Glob(filepath.Join(dir, "*"))
		return paths
	}
	before := names()
	for _, command := range []string{
		"export -db live.db -o live.db-wal", "export -db live.db -o live.db-shm", "report -db live.db -o live.db-run1.lock",
		"report -db live.db -o to-log", "report -db live.db -o here/live.db-journal", "report -db club.hill -o club.hill-WAL",
		"report -db club.hill -o live.db", "report -db live.db -o to-journal",
		"export -db live.db -top 2 -o club.hill-wal/", "export -db live.db -top 2 -o club.hill-wal/best",
		"asm -rules nano -o club.hill idle.red", "asm -rules nano -o live.db-wal idle.red", "asm -rules vm42 live.s",
		"improve -rules nano -seed 1 -generations 0 -db new.db -o here/new.db idle.red",
		"improve -rules nano -seed 1 -generations 0 -db new.db -o new.db-wal idle.red",
		"backup -db live.db club.hill-wal", "backup -db live.db live.db-journal",
		"hill new -rules nano live.db-journal", "-config c.toml -seed 1 -generations 0 -workers 1 -db club.hill-shm",
	} {
		said, err := evolveIn(t, dir, strings.Fields(command)...).CombinedOutput()
		if err == nil || !strings.Contains(string(said), "the database ") {
			t.Errorf("%s: %v: %s", command, err, said)
		}
	}
	if diff := cmp.Diff(before, names()); diff != "" {
		t.Error(diff)
	}
	if got := mustEvolve(t, dir, "query", "-db", "live.db", "-csv", "SELECT status FROM runs"); !strings.Contains(got, "running") {
		t.Errorf("the live run is now %q", got)
	}
	// Such a name is free where no database has its beginning.
	mustEvolve(t, dir, "asm", "-rules", "nano", "-o", "idle.red-journal", "idle.red")
}
