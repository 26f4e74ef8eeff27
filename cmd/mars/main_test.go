package main

import (
	"os/exec"
	"strings"
	"testing"
)

// Every package that is linked costs each of a script's many calls some start-up time.
func TestNothingSlowToStartIsLinked(t *testing.T) {
	output, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(output), "sim/redcode") {
		t.Fatalf("go list: %v\n%s", err, output)
	}
	for path := range strings.Lines(string(output)) {
		if path == "net\n" || path == "regexp\n" || strings.Contains(path, "sql") || strings.Contains(path, "text/language") {
			t.Errorf("mars links %s", path)
		}
	}
}

func TestATerminalGetsNoControls(t *testing.T) {
	var shown strings.Builder
	const name = "\x1b[2JImp\n"
	if n, err := (withoutControls{&shown}).Write([]byte(name)); n != len(name) || err != nil || shown.String() != "\uFFFD[2JImp\n" {
		t.Errorf("wrote %q: %d, %v", &shown, n, err)
	}
}
