package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
)

func TestEachCommandHasAnExampleAndIsDocumented(t *testing.T) {
	t.Parallel()
	manual, err := os.ReadFile(filepath.Join(testkit.Root(), "docs", "commands.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, cmd := range application().Commands {
		_, example, _ := strings.Cut(mustEvolve(t, "", cmd.Name, "-help"), "Example")
		if !strings.Contains(example, "evolve "+cmd.Name) {
			t.Errorf("the help of %s has no example", cmd.Name)
		}
		if !strings.Contains(string(manual), "`evolve "+cmd.Name) {
			t.Errorf("docs/commands.md lacks %s", cmd.Name)
		}
	}
}
