// Package build identifies the code of the running program, so that machines can
// tell whether they would give the same answers.
package build

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
)

// release is set by the Makefile.
var release string

// Version is the release's name, or else the module's version as Go recorded it.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return info.Main.Version
	}
	return release
}

var source fs.FS

// SetSource is called once, while the root package is initialized.
func SetSource(files fs.FS) { source = files }

// ID is a short digest of the module's source, the same on every system and for
// every way of building it. A program that does not link the root package has no
// copy of the source. Its ID comes from its own executable.
func ID() (string, error) { return id() }

var id = sync.OnceValues(func() (string, error) {
	if source != nil {
		return Digest(source)
	}
	name, err := os.Executable()
	if err != nil {
		return "", err
	}
	executable, err := os.ReadFile(name)
	return shortDigest(executable), err
})

// SimulatorID is like [ID], but covers only the games, so that it outlasts other changes.
func SimulatorID() (string, error) { return simulatorID() }

var simulatorID = sync.OnceValues(func() (string, error) {
	if source == nil {
		return ID()
	}
	games, err := fs.Sub(source, "sim")
	if err != nil {
		return "", err
	}
	return Digest(games)
})

// Digest covers the names and contents of the files that go into a build. Line
// ends do not count, since Git changes them on Windows.
func Digest(files fs.FS) (string, error) {
	var sums []byte
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !built(name) {
			return err
		}
		content, err := fs.ReadFile(files, name)
		content = bytes.ReplaceAll(content, []byte("\r\n"), []byte("\n"))
		sums = fmt.Appendf(sums, "%x %s\n", sha256.Sum256(content), name)
		return err
	})
	return shortDigest(sums), err
}

// built is false for tests, and for what tests, editors and merges leave behind.
func built(name string) bool {
	leftovers := []string{".test", ".prof", ".orig", ".rej", ".bak"}
	return !strings.HasSuffix(name, "_test.go") && !strings.Contains(name, "/testdata/") &&
		!strings.HasSuffix(name, "~") && !slices.Contains(leftovers, path.Ext(name))
}

func shortDigest(data []byte) string {
	sum := sha256.Sum256(data)
	return fmt.Sprintf("%x", sum[:6])
}
