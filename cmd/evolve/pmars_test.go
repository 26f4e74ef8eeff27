package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
)

func TestPMARSGivesAnExportItsStoredMatchups(t *testing.T) {
	t.Parallel()
	pmars, hill, dir := testkit.PMARS(t), testkit.Shared(t, "games/redcode/nano"), t.TempDir()
	mustEvolve(t, dir, "-rules", "nano", "-hill", hill, "-seed", "1", "-generations", "1", "-finish", "exact",
		"-set", "search.children=100", "-set", "hill.sparring=0")
	mustEvolve(t, dir, "export", "-name", "Trial", "-o", "champion.red")

	stored := mustQuery(t, filepath.Join(dir, "runs.db"), "SELECT opponent, wins || ' ' || ties FROM matchups JOIN champions USING (warrior_id)")
	if strings.Count(stored, "\n") != 39 {
		t.Fatalf("the matchups are:\n%s", stored)
	}
	for line := range strings.Lines(stored) {
		opponent, want, _ := strings.Cut(line, "|")
		cmd := exec.CommandContext(t.Context(), pmars, "-s", "80", "-p", "80", "-c", "800", "-l", "5", "-d", "5", "-P", "-b", "-k",
			filepath.Join(dir, "champion.red"), opponent)
		cmd.Dir = hill
		if output, err := cmd.Output(); err != nil || !strings.HasPrefix(string(output), want) {
			t.Errorf("against %s, pMARS gives %q (%v), and the database %q", opponent, output, err, want)
		}
	}
}
