package redcode

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
)

func TestPresetsAreThoseOfPMARSsOptionFiles(t *testing.T) {
	pmars, folder := testkit.PMARS(t), t.TempDir()
	unpack := exec.CommandContext(t.Context(), "tar", "xf", testkit.Shared(t, "tools/pmars-0.9.5.tar.xz"), "-C", folder)
	if output, err := unpack.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for name, rules := range Presets() {
		formula := SharedBySurvivors // pMARS's default, which in a duel is 3/1/0
		if _, line, given := strings.Cut(testkit.Source(t, folder+"/config/"+name+".opt").Text, "\n-="); given {
			formula = strings.Fields(line)[0]
		}
		if rules.Players > 2 && rules.MeleeScore != formula || rules.Players == 2 && formula != SharedBySurvivors {
			t.Errorf("%s scores %s, and its option file %s", name, rules.MeleeScore, formula)
		}
		rules = rules.battleSettings()
		switch name {
		case "tinylp":
			rules.Processes, rules.Cycles = 800, 8 // the file's slip
		case "94nop":
			rules.PSpaceSize = 1 // the file's stand-in for no P-space
		}
		command := exec.CommandContext(t.Context(), pmars, "-@", folder+"/config/"+name+".opt", "-r", "0", "-")
		command.Stdin = strings.NewReader(fmt.Sprintf(
			";assert CORESIZE==%d && MAXCYCLES==%d && MAXPROCESSES==%d && MAXLENGTH==%d && MINDISTANCE==%d && PSPACESIZE==%d\njmp 0\n",
			rules.CoreSize, rules.Cycles, rules.Processes, rules.Length, rules.Distance, rules.PSpaceSize))
		if output, err := command.CombinedOutput(); err != nil || strings.Contains(string(output), "Warning") ||
			strings.Contains(string(output), "JMP.B") == rules.ICWS88 {
			t.Errorf("%s: %v\n%s", name, err, output)
		}
	}
}

// presetRules draws a preset's machine, half of the time with read and write limits.
func presetRules(random *rand.Rand) Rules {
	names := slices.Sorted(maps.Keys(Presets()))
	rules := Presets()[names[random.IntN(len(names))]]
	rules.ICWS88 = false // random warriors are not legal in '88, which has the same machine
	if random.IntN(2) == 0 {
		return withLimits(random, rules)
	}
	return rules
}
