//go:build slow && unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
)

// TestSlowReadme runs each sh block of the README as it stands, in an empty folder,
// on the commands of the archive that `make dist` builds.
func TestSlowReadme(t *testing.T) {
	readme, err := os.ReadFile(filepath.Join(testkit.Root(), "README.md"))
	if err != nil {
		t.Fatal(err)
	}
	installed, dir := t.TempDir(), t.TempDir()
	shell := func(dir, script string) {
		cmd := exec.CommandContext(t.Context(), "sh", "-ec", `PATH="$DIST:$PATH"`+"\n"+script)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "DIST="+installed)
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s\n%v: %s", script, err, output)
		}
	}
	shell(testkit.Root(), `make dist VERSION=trial DIST="$DIST"`)
	shell(installed, `tar --strip-components 1 -xzf evolve-trial-*.tar.gz; evolve -version | grep trial`)

	blocks := regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllSubmatch(readme, -1)
	if len(blocks) < 3 {
		t.Fatalf("the README has %d blocks of commands", len(blocks))
	}
	for _, block := range blocks {
		shell(dir, string(block[1]))
	}
	shell(dir, "for made in champion.red run.html speck.red champion.cor champion.robot; do test -s $made; done")
}
