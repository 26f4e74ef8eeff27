//go:build slow && unix

package main

import (
	"bufio"
	"net/http"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
)

// TestSlowWorkbench runs each sh block of the workbench's page. A plain block quotes lines
// that the one before it must have printed.
func TestSlowWorkbench(t *testing.T) {
	t.Parallel()
	dir, page := t.TempDir(), testkit.Source(t, filepath.Join(testkit.Root(), "docs/workbench.md")).Text
	var printed string
	for _, block := range regexp.MustCompile("(?s)```(sh)?\n(.*?)```").FindAllStringSubmatch(page, -1) {
		switch script := block[2]; {
		case block[1] == "":
			for line := range strings.Lines(script) {
				if !strings.Contains(printed, line) {
					t.Errorf("the page quotes %q, which is not in:\n%s", line, printed)
				}
			}
		case strings.HasPrefix(script, "evolve watch"):
			openWatchedPage(t, dir, strings.Fields(script)[1:])
		default:
			cmd := exec.CommandContext(t.Context(), "sh", "-ec", bounded(script))
			cmd.Dir = dir
			output, err := cmd.CombinedOutput()
			if printed = string(output); err != nil {
				t.Fatalf("%s\n%v: %s", script, err, output)
			}
		}
	}
	if grown := testkit.Source(t, filepath.Join(dir, "grown.red")).Text; !strings.Contains(grown, "Pebble") {
		t.Errorf("the last warrior lacks the stone:\n%s", grown)
	}
}

// openWatchedPage leaves a watch running until the test ends, and loads the address that it prints.
func openWatchedPage(t *testing.T, dir string, args []string) {
	t.Helper()
	cmd := evolveIn(t, dir, args...)
	stdout, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() }) // it is killed
	address, _ := bufio.NewReader(stdout).ReadString('\n')
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, strings.TrimSpace(address), nil)
	if err != nil {
		t.Fatal(err)
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	if response.Body.Close(); response.StatusCode != http.StatusOK {
		t.Fatalf("%s gave %s", address, response.Status)
	}
}
