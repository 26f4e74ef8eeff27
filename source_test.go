package evolve

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/plumbing/build"
)

// A folder that is missing from the embedded source could change unnoticed by workers.
func TestTheEmbeddedSourceHasAllTheCommandsCode(t *testing.T) {
	const files = `{{if and .Module .Module.Main}}{{range .GoFiles}}{{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`
	list, err := exec.CommandContext(t.Context(), "go", "list", "-deps", "-f", files, "./cmd/evolve").Output()
	root, rootErr := os.Getwd()
	if err != nil || rootErr != nil || len(list) == 0 {
		t.Fatal("no files were listed:", err, rootErr)
	}
	for file := range strings.Lines(string(list)) {
		name, _ := filepath.Rel(root, strings.TrimSpace(file))
		if _, err := fs.Stat(source, filepath.ToSlash(name)); err != nil {
			t.Errorf("source.go does not embed %s", file)
		}
	}
	want, wantErr := build.Digest(source)
	if got, err := build.ID(); got != want || err != nil || wantErr != nil {
		t.Errorf("the build is %q (%v), and its source %q (%v)", got, err, want, wantErr)
	}
}
