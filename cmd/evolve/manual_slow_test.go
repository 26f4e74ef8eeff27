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

// TestSlowManual runs each sh block of the README, the tutorial and the page on programs, in an
// empty folder, on the commands of the archive that `make dist` builds. Each time gives way
// to one small generation of a fixed seed.
func TestSlowManual(t *testing.T) {
	t.Parallel()
	installed := t.TempDir()
	shell := func(t *testing.T, dir, script string) {
		cmd := exec.CommandContext(t.Context(), "sh", "-ec", `PATH="$DIST:$PATH"`+"\n"+script)
		cmd.Dir, cmd.Env = dir, append(os.Environ(), "EVOLVE_CACHE="+installed, "DIST="+installed, "FIELD="+testkit.Shared(t, "games/field"))
		if output, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s\n%v: %s", script, err, output)
		}
	}
	shell(t, testkit.Root(), `make dist VERSION=trial DIST="$DIST"`)
	shell(t, installed, `tar --strip-components 1 -xzf evolve-trial-*.tar.gz; evolve -version | grep trial; test -x mars`)

	// The tutorial ranks its hill, which on a whole one takes a minute.
	const smallHill = `mkdir hill; ls "$FIELD/tiny/train" | head -n 8 | while read -r f; do cat "$FIELD/tiny/train/$f" > "hill/$f"; done`
	for _, page := range []struct{ path, before, made string }{
		{"README.md", "", "speck.red run.html champion.red champion.cor champion.robot"},
		{"docs/tutorial.md", smallHill, "thorn.red rival.red better.red"},
		{"docs/programs.md", "", "runs.db"},
	} {
		t.Run(page.path, func(t *testing.T) {
			t.Parallel()
			dir, text := t.TempDir(), testkit.Source(t, filepath.Join(testkit.Root(), page.path)).Text
			shell(t, dir, page.before)
			for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(text, -1) {
				shell(t, dir, bounded(block[1]))
			}
			shell(t, dir, "for made in "+page.made+"; do test -s $made; done")
		})
	}
}

// bounded makes the searches of a script short, and the same each time.
func bounded(script string) string {
	const small = "-generations 1 -set search.seed=1 -set search.children=20 -set hill.sparring=0"
	script = regexp.MustCompile(`(resume .*)-time \w+`).ReplaceAllString(script, "$1-generations 2")
	return regexp.MustCompile(`-time \w+|-generations 1|-set search.battles=\w+`).ReplaceAllString(script, small)
}
