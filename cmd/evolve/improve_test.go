package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/sim/redcode"
)

func folderWithDwarf(t *testing.T) string {
	dir := t.TempDir()
	writeWarrior(t, filepath.Join(dir, "idle.red"), "jmp 0")
	writeWarrior(t, filepath.Join(dir, "dwarf.red"), "step equ 40\nadd #step, 3\nmov 2, @2\njmp -2\n")
	return dir
}

func TestAWorkerImprovesAsThisMachineDoes(t *testing.T) {
	t.Parallel()
	dir := folderWithDwarf(t)
	command := "improve -rules nano -hill idle.red -seed 1 -generations 3 -set search.children=60 -set fitness.first_battles=12 "
	mustEvolve(t, dir, strings.Fields(command+"-db local.db dwarf.red")...)
	run := launch(t, dir, strings.Fields(command+"-listen 127.0.0.1:0 -remote-only dwarf.red")...)
	worker := launch(t, t.TempDir(), "worker", "-nats", run.address(), "-workers", "1")
	run.mustEndWell()
	worker.signal(os.Interrupt)
	if reproducible(t, filepath.Join(dir, "runs.db")) != reproducible(t, filepath.Join(dir, "local.db")) || !strings.Contains(run.said(), "; evolve: ") {
		t.Errorf("the database is not the local run's, or nothing changed:\n%s", run.said())
	}
}

func TestCtrlCOnTuneWritesTheBestSoFar(t *testing.T) {
	t.Parallel()
	dir := folderWithDwarf(t)
	// The file's own step is outside the range, so it is replaced whatever the search finds.
	run := launch(t, dir, strings.Fields("tune -rules 94nop -equ step=41..7000 -set machine.cycles=100 -hill idle.red -seed 1 -generations 100000000 -set search.children=60 -o tuned.red dwarf.red")...)
	run.awaitWords("gen ")
	run.signal(os.Interrupt)
	run.mustEndWell()
	tuned, err := os.ReadFile(filepath.Join(dir, "tuned.red"))
	change := regexp.MustCompile(`best so far.\n(?:.*\n)?step: 40 before, (\d+) after`).FindStringSubmatch(run.said())
	if err != nil || change == nil || !strings.HasPrefix(string(tuned), "step equ "+change[1]+"\n") {
		t.Errorf("%v: it wrote %q, and said:\n%s", err, tuned, run.said())
	}
}

func TestASampledScoreSaysSo(t *testing.T) {
	t.Parallel()
	hill := fitness.NewHill([]fitness.Opponent{{Warrior: new(redcode.Warrior), Weight: 1}}, fitness.Score)
	rating := func(wins int) *fitness.Rating {
		tally := fitness.Tally{Wins: wins, Losses: 100 - wins}
		return &fitness.Rating{Score: tally.Score(), Sample: 100, Battles: 100, Matchups: []fitness.Matchup{{Tally: tally, Starts: 8000}}}
	}
	want := regexp.MustCompile(`^sampled score: 60.00 ± 2\d\.\d\d before, 150.00 ± 2\d\.\d\d after, at 95% confidence on 100 battles each$`)
	if got := beforeAndAfter(hill, rating(20), rating(50)); !want.MatchString(got) {
		t.Errorf("got %q", got)
	}
}
