package main

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/evolve/evolve/genome/parts"
	"github.com/evolve/evolve/sim"
)

var newFormat = flag.Bool("new-format", false, "write the fixture of today's database format")

// TestTodaysFormatHasAFixture fails once a migration is added, until its fixture is too.
func TestTodaysFormatHasAFixture(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, "runs.db")
	mustEvolve(t, writeConfig(t, "nano"), "-config", "c.toml", "-generations", "0", "-db", path)
	version := strings.TrimSpace(mustQuery(t, path, "SELECT max(version_id) FROM goose_db_version"))
	fixture := filepath.Join("testdata", "formats", version+".db")
	if _, err := os.Stat(fixture); err == nil {
		return
	} else if !*newFormat {
		t.Fatalf("%v\nwrite it with: go test ./cmd/evolve -run TodaysFormat -new-format", err)
	}
	path = filepath.Join(dir, "fixture.db")
	for _, rules := range slices.Sorted(maps.Keys(smallRuns)) {
		mustEvolve(t, writeConfig(t, rules), "-config", "c.toml", "-seed", "1", "-generations", "4", "-db", path)
	}
	mustQuery(t, path, "VACUUM INTO '"+fixture+"'")
}

func TestReleasedFormatsOpenExportAndResume(t *testing.T) {
	t.Parallel()
	fixtures, _ := filepath.Glob("testdata/formats/*.db")
	if len(fixtures) == 0 {
		t.Fatal("no fixtures")
	}
	for _, fixture := range fixtures {
		path := copyOfFixture(t, fixture)
		dir := filepath.Dir(path)
		games := strings.Fields(mustQuery(t, path, "SELECT rules FROM runs ORDER BY id"))
		if len(games) < 4 {
			t.Fatalf("%s has only runs of %s", fixture, games)
		}
		for i, rules := range games {
			t.Run(filepath.Base(fixture)+"/"+rules, func(t *testing.T) { checkOldRun(t, dir, strconv.Itoa(i+1)) })
		}
		if got := mustQuery(t, path, "PRAGMA integrity_check") + mustQuery(t, path, "PRAGMA foreign_key_check"); got != "ok\n" {
			t.Errorf("%s: %s", fixture, got)
		}
	}
}

// checkOldRun uses a finished run of four generations as its owner would.
func checkOldRun(t *testing.T, dir, run string) {
	path := filepath.Join(dir, "runs.db")
	// A run that drops the extinct may lose any warrior that was never champion.
	history := func() string {
		return mustQuery(t, path, fmt.Sprintf(`
			SELECT w.id, w.generation, w.source, p.parent_id, p.operator, g.best, g.battles
			FROM warriors w JOIN generations g USING (run_id, generation) LEFT JOIN parents p ON p.child_id = w.id
			WHERE run_id = %s AND generation <= 4 AND (
				w.id IN (SELECT champion_id FROM generations WHERE generation <= 4) OR
				(SELECT instr(config, 'keep_extinct = false') FROM runs WHERE id = w.run_id) = 0)
			ORDER BY w.id, p.parent_id`, run))
	}
	before := history()
	source := strings.TrimSpace(mustQuery(t, path, "SELECT source FROM champions WHERE run_id = "+run))
	config := mustQuery(t, path, "SELECT config FROM runs WHERE id = "+run)

	// The export comes from the stored code, and must be the stored source's equal.
	files := map[string]string{"c.toml": config, "stored": source, "exported": mustEvolve(t, dir, "export", "-run", run)}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if diff := cmp.Diff(
		mustEvolve(t, dir, "battle", "-json", "-config", "c.toml", "stored", "stored"),
		mustEvolve(t, dir, "battle", "-json", "-config", "c.toml", "exported", "stored"),
	); diff != "" {
		t.Error(diff)
	}

	mustEvolve(t, dir, "lineage", "-run", run)
	mustEvolve(t, dir, "resume", "-run", run, "-generations", "6", "-finish", "sample")
	if got := mustQuery(t, path, "SELECT count(*), sum(candidates > 0) FROM generations WHERE run_id = "+run); got != "7|7\n" {
		t.Errorf("after the resume, the generations and those with candidates are %s", got)
	}
	if diff := cmp.Diff(before, history()); before == "" || diff != "" {
		t.Errorf("the first generations are empty or have changed:\n%s", diff)
	}
}

func TestARunKeepsPartsThatTheLibraryHasDropped(t *testing.T) {
	t.Parallel()
	const dropped, itsName = "@builtin/openings/quick-bombing.red", "Quick bombing run"
	if slices.ContainsFunc(parts.Builtin(), func(part sim.Source) bool { return part.Name == dropped }) {
		t.Fatalf("the library still has %s", dropped)
	}
	path := copyOfFixture(t, "testdata/formats/3.db")
	dir := filepath.Dir(path)
	run := strings.TrimSpace(mustQuery(t, path, "SELECT id FROM runs WHERE rules = 'tiny'"))
	champion := strings.TrimSpace(mustQuery(t, path, "SELECT warrior_id FROM champions WHERE run_id = "+run))

	mustEvolve(t, dir, "resume", "-run", run, "-generations", "6")
	if got := mustQuery(t, path, "SELECT max(generation) FROM generations WHERE run_id = "+run); got != "6\n" {
		t.Errorf("the run went on to generation %s", got)
	}
	if source := mustEvolve(t, dir, "export", "-run", run, "-id", champion); !strings.Contains(source, itsName) {
		t.Errorf("the first champion has lost its design:\n%s", source)
	}
}
