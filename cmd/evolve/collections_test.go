package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/evolve/evolve"
)

func writeWarrior(t testing.TB, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestALongTableShowsTheHardestAndTheTotal(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for i := range 120 {
		writeWarrior(t, filepath.Join(dir, "hill", fmt.Sprintf("dead%03d.red", i)), "dat 0")
	}
	writeWarrior(t, filepath.Join(dir, "hill", "idle.red"), "jmp 0")
	for _, c := range []struct {
		command, want string
		deadShown     int
	}{
		{"score -hill hill hill/idle.red", "points\nidle.red ", 19},
		{"score -hill hill hill/idle.red", " 121  17040       0   142  298.3     241\n", 19},
		{"score -sample 2 -hill hill hill/idle.red", "too small to tell the hardest", 0},
		{"score -sample 2 -all -hill hill hill/idle.red", "dead119.red", 120},
		{"tournament -sample 2 hill", "-all lists the 7,260 pairs too", 120},
		{"tournament -sample 2 -all hill", "idle > dead119\n", 120 + 2*120*120},
	} {
		got := mustEvolve(t, dir, strings.Fields(c.command+" -rules nano")...)
		if shown := strings.Count(got, "dead"); shown != c.deadShown || !strings.Contains(got, c.want) {
			t.Errorf("%s shows %d of the dead, want %d and %q:\n%.2000s", c.command, shown, c.deadShown, c.want, got)
		}
	}
}

func TestARunsJSONHasTheSubtotalsThatScoreGives(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for name, source := range map[string]string{
		"hill/imps/a.red": "mov 0, 1", "hill/idle/b.red": "jmp 0", "hill/idle/c.red": "spl 0", "unseen/dead/d.red": "dat 0",
	} {
		writeWarrior(t, filepath.Join(dir, name), source)
	}
	var result evolve.Result
	printed := mustEvolve(t, dir, strings.Fields("-rules nano -hill hill -validation unseen -generations 0 -seed 1 "+
		"-set search.children=20 -set search.parts= -set hill.sparring=0 -json")...)
	if err := json.Unmarshal([]byte(printed), &result); err != nil {
		t.Fatal(err)
	}
	writeWarrior(t, filepath.Join(dir, "champion.red"), result.Source)
	for folder, got := range map[string][]evolve.Subtotal{"hill": result.Groups, "unseen": result.Validation.Groups} {
		var scores []scoreJSON
		printed := mustEvolve(t, dir, "score", "-rules", "nano", "-json", "-hill", folder, "champion.red")
		if err := json.Unmarshal([]byte(printed), &scores); err != nil {
			t.Fatal(err)
		}
		if want := scores[0].Groups; len(got) == 0 || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, want %+v", folder, got, want)
		}
	}
}
