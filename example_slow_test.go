//go:build slow

package evolve_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// The example is built as a module of its own, which cannot import internal packages.
func TestSlowTheExampleRunsOutsideTheCheckout(t *testing.T) {
	t.Parallel()
	root, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	for from, to := range map[string]string{"examples/operator/main.go": "main.go", "go.mod": "go.mod", "go.sum": "go.sum"} {
		content, err := os.ReadFile(from)
		if err == nil {
			err = os.WriteFile(filepath.Join(dir, to), content, 0o666)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	const module = "github.com/evolve/evolve"
	var output []byte
	for _, args := range [][]string{{"mod", "edit", "-module=outside", "-require=" + module + "@v0.0.0", "-replace=" + module + "=" + root}, {"run", "."}} {
		command := exec.CommandContext(t.Context(), "go", args...)
		command.Dir = dir
		if output, err = command.CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	if !strings.HasPrefix(string(output), "stopped run 1\nscore ") {
		t.Errorf("it printed %s", output)
	}
}
