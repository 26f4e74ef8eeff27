package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func writeWarrior(t *testing.T, path, content string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestALongTableShowsTheHardestAndTheTotal(t *testing.T) {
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
		{"score -hill hill hill/idle.red", " 121   240       0     2  298.3     241\n", 19},
		{"score -all -hill hill hill/idle.red", "dead119.red", 120},
		{"tournament hill", "-all lists the 7,260 pairs too", 120},
		{"tournament -all hill", "idle > dead119\n", 120 + 2*120*120},
	} {
		got := mustEvolve(t, dir, strings.Fields(c.command+" -rules nano -sample 2")...)
		if shown := strings.Count(got, "dead"); shown != c.deadShown || !strings.Contains(got, c.want) {
			t.Errorf("%s shows %d of the dead, want %d and %q:\n%.2000s", c.command, shown, c.deadShown, c.want, got)
		}
	}
}
