package evolve

import (
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"
	"testing"
)

// A box is a place in the diagram: a floor, counted from the top, and a part of it.
type box struct{ floor, part int }

func readDiagram(t *testing.T) map[string]box {
	page, err := os.ReadFile("docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	boxes := map[string]box{}
	for floor, line := range strings.Split(strings.Split(string(page), "```")[1], "▼") {
		names, _, _ := strings.Cut(strings.TrimSpace(line), "  ")
		for part, packages := range strings.Split(names, "|") {
			for _, name := range regexp.MustCompile(`[\w./]+`).FindAllString(packages, -1) {
				boxes[name] = box{floor, part}
			}
		}
	}
	return boxes
}

func TestImportsOnlyGoDownTheFloors(t *testing.T) {
	t.Parallel()
	const module = "github.com/evolve/evolve"
	boxes := readDiagram(t)
	boxOf := func(importPath string) (box, bool) {
		name := path.Clean("." + strings.TrimPrefix(importPath, module))
		for ; strings.Contains(name, "/"); name = path.Dir(name) {
			if found, ok := boxes[name]; ok {
				return found, true
			}
		}
		found, ok := boxes[name]
		return found, ok
	}
	list, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil || len(list) == 0 {
		t.Fatal("no packages were listed:", err)
	}
	for line := range strings.Lines(string(list)) {
		importer, imports := strings.Fields(line)[0], strings.Fields(line)[1:]
		if strings.Contains(importer, "/internal/testkit") {
			continue
		}
		from, placed := boxOf(importer)
		if !placed {
			t.Errorf("%s is not in the diagram", importer)
		}
		for _, imported := range imports {
			if to, _ := boxOf(imported); strings.HasPrefix(imported, module) && to != from && to.floor <= from.floor {
				t.Errorf("%s imports %s, which is not below it", importer, imported)
			}
		}
	}
}
