package playback

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/setup/collection"
	"github.com/evolve/evolve/sim"
)

func TestFilesFollowEdits(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "a.red")
	save := func(text string) func() error { return func() error { return os.WriteFile(path, []byte(text), 0o666) } }
	check(t, save("jmp 0 0")())
	files, err := WatchFiles(openGame(t, "koth"), sim.Use{}, []collection.File{
		{Entry: collection.Entry{Path: path}, Source: sim.Source{Name: path, Text: "jmp 0 0"}},
		{Entry: collection.Entry{Path: "@builtin/b.red"}, Source: sim.Source{Text: "jmp 0 0"}},
	})
	check(t, err)
	for i, step := range []struct {
		edit           func() error
		edition        int
		playing, fault string
	}{
		{save("jmp 0 0"), 0, "jmp 0 0", ""},
		{save("jmp 1 0"), 1, "jmp 1 0", ""}, // of the same size, and perhaps of the same time stamp
		{save("jpm 0 0"), 2, "jmp 1 0", "a.red:1:1: unknown opcode"},
		{func() error { return os.Remove(path) }, 3, "jmp 1 0", "a.red: "},
		{save(strings.Repeat(" ", sim.MaxSourceBytes+1)), 4, "jmp 1 0", "a.red: the file is over the limit"},
		{save("jmp 2 0"), 5, "jmp 2 0", ""},
	} {
		check(t, step.edit())
		got := files.Latest()
		faults := got.Faults()
		if got.Number != step.edition || got.Warriors[0].Source[0] != step.playing ||
			(step.fault == "") != (faults == nil) || faults != nil && !strings.Contains(faults[0].Error(), step.fault) {
			t.Errorf("step %d: edition %d plays %q, with the faults %v", i, got.Number, got.Warriors[0].Source, faults)
		}
	}
}

func TestAPlacementIsItsStart(t *testing.T) {
	t.Parallel()
	for rules, text := range map[string]string{"koth": "jmp 0 0|dat 0 0", "nano": "jmp 0"} {
		lineUp, _ := lineUpOf(t, openGame(t, rules), text, text)
		for start := range lineUp.Starts {
			if got, err := lineUp.Nearest(lineUp.Placement(start)); got != start || err != nil {
				t.Fatalf("%s: start %d comes back as %d, %v", rules, start, got, err)
			}
		}
		if got, err := lineUp.Nearest(Placement{Offset: 1 << 20, Second: true}); got != lineUp.Starts-1 || err == nil {
			t.Errorf("%s: an offset past the core gives start %d, %v", rules, got, err)
		}
	}
}

func TestABreakpointMovesWithItsLine(t *testing.T) {
	t.Parallel()
	version := func(text string) []Warrior { return []Warrior{{Source: strings.Split(text, "|")}} }
	const before = "spl 0|dat 0|mov bomb, 10|dat 0|jmp -2"
	for _, c := range []struct{ after, from, want string }{
		{"; new|" + before, "1:3", "1:4"},
		{before + "|; new", "1:3", "1:3"},
		{"; new|" + before + "|; new", "1:4", "1:5"},
		{"; new|spl 0|dat 0|nop 0|mov  bomb, 20|dat 0|jmp -3", "1:3", "1:5"},
		{"spl 0|dat 0|add #4, 1|dat 0|jmp -2", "1:3", "1:3"},
		{"spl 0|dat 0|dat 0|jmp -2", "1:3", ""},
		{"spl 0|dat 0|dat 0|jmp -1", "1:3", ""},
		{"; new|" + before, "1:loop", "1:loop"},
		{"; new|" + before, "3", "3"},
	} {
		got := ""
		for _, condition := range Carry([]Condition{{OnRun, c.from}}, version(before), version(c.after)) {
			got += condition.Where
		}
		if got != c.want {
			t.Errorf("%q: %s becomes %q, not %q", c.after, c.from, got, c.want)
		}
	}
}
