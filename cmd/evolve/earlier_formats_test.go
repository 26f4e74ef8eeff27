package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/internal/testkit"
)

// digests describes every file in some folders.
func digests(t *testing.T, folders ...string) (all string) {
	t.Helper()
	for _, folder := range folders {
		entries, err := os.ReadDir(folder)
		if err != nil {
			t.Fatal(err)
		}
		for _, entry := range entries {
			content, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
			all += fmt.Sprintf("%s %x\n", entry.Name(), sha256.Sum256(content))
		}
	}
	return all
}

// evolveWithTemp runs the command to a good end, with a temporary folder of its own.
func evolveWithTemp(t *testing.T, dir, temporary string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := evolveIn(t, dir, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "TMPDIR="+temporary), &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", args, err, &stderr)
	}
	return string(output)
}

func TestReadingLeavesAnEarlierFormatAsItIs(t *testing.T) {
	t.Parallel()
	for format, journalMode := range map[string]string{"2": "WAL", "3": "DELETE"} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			fixture := "testdata/formats/" + format + ".db"
			path, migrated, temporary := copyOfFixture(t, fixture), copyOfFixture(t, fixture), t.TempDir()
			mustQuery(t, path, "PRAGMA journal_mode = "+journalMode)
			migrate(t, migrated)
			dir := filepath.Dir(path)
			before := digests(t, dir)
			for _, command := range []string{
				"runs -json", "show -run 1", "compare", "lineage -run 1", "export -run 1", "export -id 1", "report -run 1",
				"query SELECT(count(*))FROM(settings)", "asm -rules nano runs.db",
			} {
				got := evolveWithTemp(t, dir, temporary, strings.Fields(command)...)
				want := mustEvolve(t, filepath.Dir(migrated), strings.Fields(command)...)
				// A report says when it was written.
				if diff := cmp.Diff(want, got); got == "" || diff != "" && !strings.HasPrefix(command, "report") {
					t.Errorf("%s differs from that of a migrated file:\n%s", command, diff)
				}
				if diff := cmp.Diff(before, digests(t, dir, temporary)); diff != "" {
					t.Fatalf("%s changed files:\n%s", command, diff)
				}
			}

			backup := filepath.Join(t.TempDir(), "backup.db")
			mustEvolve(t, dir, "backup", backup)
			if diff := cmp.Diff(before, digests(t, dir)); diff != "" {
				t.Errorf("the backup changed files:\n%s", diff)
			}
			const layout = "SELECT user_version, (SELECT group_concat(sql) FROM (SELECT sql FROM sqlite_schema ORDER BY name)) FROM pragma_user_version"
			if got := mustQuery(t, backup, layout); got != mustQuery(t, path, layout) || !strings.HasPrefix(got, format+"|") {
				t.Errorf("the backup is of another format: %.20s", got)
			}
		})
	}
}

func TestAnExportClosesARunOfAnEarlierFormatInACopy(t *testing.T) {
	t.Parallel()
	path, temporary := releasedDatabase(t), t.TempDir()
	dir, run := filepath.Dir(path), strings.Fields(mustQuery(t, path, "SELECT id FROM runs WHERE rules = 'nano'"))[0]
	mustQuery(t, path, "UPDATE runs SET crowned = false, status = 'running' WHERE id = "+run)
	before := digests(t, dir)
	got := evolveWithTemp(t, dir, temporary, "export", "-run", run, "-workers", "1")
	if diff := cmp.Diff(before, digests(t, dir, temporary)); diff != "" {
		t.Fatal(diff)
	}
	if diff := cmp.Diff(mustEvolve(t, dir, "export", "-run", run, "-workers", "1", "-finish", "auto"), got); diff != "" {
		t.Error(diff)
	}
	if stored := mustQuery(t, path, "SELECT crowned, user_version > 2 FROM runs, pragma_user_version WHERE id = "+run); stored != "1|1\n" {
		t.Errorf("after -finish, closed and migrated are %s", stored)
	}
}

func TestADumpIsAsGoodAsItsDatabase(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("sqlite3"); err != nil {
		testkit.Missing(t, "sqlite3")
	}
	dir := writeConfig(t, "nano")
	restored := func(path string) string {
		dump, err := exec.CommandContext(t.Context(), "sqlite3", path, ".dump").Output()
		copied := filepath.Join(t.TempDir(), filepath.Base(path))
		load := exec.CommandContext(t.Context(), "sqlite3", "-bail", copied)
		load.Stdin = strings.NewReader(string(dump))
		if said, errLoad := load.CombinedOutput(); err != nil || errLoad != nil {
			t.Fatalf("%v, %v: %s", err, errLoad, said)
		}
		return copied
	}
	mustEvolve(t, dir, "-config", "c.toml", "-seed", "1", "-generations", "0", "-workers", "1")
	mustEvolve(t, dir, "hill", "new", "-rules", "nano", "club.hill", "idle.red", "imp.red")
	for original, commands := range map[string][]string{
		filepath.Join(dir, "runs.db"):   {"export -db $", "asm -rules nano $", "resume -generations 1 -workers 1 -json -db $"},
		releasedDatabase(t):             {"runs -db $", "export -run 1 -db $", "runs -delete 2 -db $"},
		filepath.Join(dir, "club.hill"): {"hill show -json $", "query -db $ SELECT(name)FROM(warriors)", "hill submit -json $ bomber.red"},
	} {
		copied := restored(original)
		for _, command := range commands {
			on := func(path string) string {
				args := strings.Fields(command)
				args[slices.Index(args, "$")] = path
				return strings.ReplaceAll(mustEvolve(t, dir, args...), path, "")
			}
			if diff := cmp.Diff(on(original), on(copied)); diff != "" {
				t.Errorf("%s:\n%s", command, diff)
			}
		}
		const marks = "SELECT * FROM pragma_application_id, pragma_user_version, pragma_journal_mode"
		if got, want := mustQuery(t, copied, marks), mustQuery(t, original, marks); got != want {
			t.Errorf("once written, the copy of %s is marked %s, and not %s", original, got, want)
		}
	}
}
