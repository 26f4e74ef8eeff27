package main

import (
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
)

func TestAMeleeHillsScoreIsTheReferees(t *testing.T) {
	t.Parallel()
	pmars, dir := testkit.PMARS(t), t.TempDir()
	unpack := exec.CommandContext(t.Context(), "tar", "xf", testkit.Shared(t, "tools/pmars-0.9.5.tar.xz"), "-C", dir, "config")
	if output, err := unpack.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	// A rival waits, and then dies unless the cell 700 ahead of it has been bombed.
	for name, source := range map[string]string{
		"mine.red":  "add #97, 3\nmov 2, @2\njmp -2\ndat #1, #0\n",
		"rival.red": "djn 0, #120\nseq.i 700, 3\njmp 0\n",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for _, preset := range []string{"94m", "94xm"} {
		var scores []scoreJSON
		printed := mustEvolve(t, dir, "score", "-rules", preset, "-set", "machine.cycles=400", "-hill", "rival.red", "-json", "mine.red")
		if err := json.Unmarshal([]byte(printed), &scores); err != nil {
			t.Fatal(err)
		}
		got := scores[0]
		referee := exec.CommandContext(t.Context(), pmars, slices.Concat(
			[]string{"-@", "config/" + preset + ".opt", "-c", "400", "-b", "-F", "1234567", "-r", fmt.Sprint(got.Battles), "mine.red"},
			slices.Repeat([]string{"rival.red"}, 9))...)
		referee.Dir = dir
		output, err := referee.Output()
		_, after, _ := strings.Cut(string(output), " scores ")
		var points float64
		if _, unread := fmt.Sscan(after, &points); err != nil || unread != nil {
			t.Fatalf("%v, %v:\n%s", err, unread, output)
		}
		if tally := got.Matchups[0]; math.Abs(got.Score-100*points/float64(got.Battles)) > 1e-9 || tally.Wins == 0 || tally.Ties == 0 {
			t.Errorf("%s: got %+v, and pMARS:\n%s", preset, got, output)
		}
	}
}
