package main

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

func TestAChampionThatIsRequiredIsInEveryDesign(t *testing.T) {
	t.Parallel()
	const config = `
[hill]
warriors = ["dead.red"]
sparring = 0
spar_when_beaten = false
[search]
seed = 1
generations = 2
population = 8
islands = 1
founders = 10
children = 15
[fitness]
first_battles = 8
finish = "exact"
[storage]
keep_rejects = true
`
	for _, rules := range []string{"nano", "tiny"} {
		t.Run(rules, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			for name, text := range map[string]string{"c.toml": config, "dead.red": "dat 0\n"} {
				if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			start := []string{"-rules", rules, "-config", "c.toml", "-workers", "1", "-set"}
			mustEvolve(t, dir, append(start, "search.parts=[]")...)
			mustEvolve(t, dir, "export", "-part", "-name", "Flint", "-author", "A. Player", "-o", "flint.red")
			mustEvolve(t, dir, append(start, "search.require=flint.red", "-db", "second.db")...)
			// The run has stored the part, and that it is required.
			if err := os.Remove(filepath.Join(dir, "flint.red")); err != nil {
				t.Fatal(err)
			}
			mustEvolve(t, dir, "resume", "-db", "second.db", "-generations", "4", "-workers", "1")
			for _, source := range everySource(t, filepath.Join(dir, "second.db")) {
				if !strings.Contains(source, "; Flint by A. Player\n") {
					t.Fatalf("this lacks the part:\n%s", source)
				}
			}
		})
	}
}

// everySource gives the warriors of a database's one run, as they would be exported.
func everySource(t *testing.T, path string) (sources []string) {
	t.Helper()
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	ids, err := queryRows(path, "SELECT id FROM warriors")
	check(err)
	store, err := runs.Open(t.Context(), path, runs.Read)
	check(err)
	defer store.Close()
	run, err := store.Run(t.Context(), 1)
	check(err)
	rules, inputs, err := setup.StoredRules(t.Context(), store, run)
	check(err)
	codec, err := rules.Codec(t.Context(), inputs)
	check(err)
	for id := range strings.FieldsSeq(ids) {
		number, _ := strconv.ParseInt(id, 10, 64)
		stored, err := store.Warrior(t.Context(), number)
		check(err)
		design, err := codec.(genome.Designer).Restore(stored.Genome)
		if err != nil || design.Code() != stored.Code {
			t.Fatalf("warrior %s is no design (%v):\n%s", id, err, stored.Source)
		}
		sources = append(sources, design.Source(sim.Header{}))
	}
	if len(sources) == 0 {
		t.Fatal("the run has no warriors")
	}
	return sources
}
