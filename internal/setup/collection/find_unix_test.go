//go:build unix

package collection

import (
	"errors"
	"os"
	"syscall"
	"testing"
)

func TestPipesDevicesAndLoopsArePassedOver(t *testing.T) {
	writeFiles(t, map[string]string{"t/a/1.red": "", "playerlist.txt": "Pipe t/a/pipe.red"})
	err := errors.Join(syscall.Mkfifo("t/a/pipe.red", 0o666), os.Symlink("/dev/zero", "t/a/zero.red"), os.Symlink(".", "t/loop"))
	if err != nil {
		t.Fatal(err)
	}
	for pattern, want := range map[string]string{
		"t":              "a:1.red | t/a/pipe.red t/a/zero.red",
		"t/a/*.red":      "1.red | t/a/pipe.red t/a/zero.red",
		"t/**/*.red":     "a:1.red | t/a/pipe.red t/a/zero.red",
		"playerlist.txt": "!Pipe |",
		"t/a/pipe.red":   "pipe.red |", // asked for by name, as in <(command)
	} {
		if got := found(pattern); got != want {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
	if sources := Sources([]string{"t", "t/a/pipe.red"}, []string{".red"}); len(sources) != 1 {
		t.Errorf("read %v", sources)
	}
}
