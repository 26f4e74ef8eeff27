package configs

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/evolve/evolve/sim"
)

//go:embed hills
var hills embed.FS

// borrowedHills names, for a preset with no hill of its own, one whose warriors fit it.
var borrowedHills = map[string]string{
	"94": "94nop", "94b": "94nop", "94m": "94nop", "mp": "94nop", "vm42-short": "vm42",
}

func hillFolder(rules string) string { return path.Join("hills", cmp.Or(borrowedHills[rules], rules)) }

// defaultOpponents is the built-in hill. Where none fits, a run plays its own champions.
func defaultOpponents(rules string) []string {
	if _, err := fs.Stat(hills, hillFolder(rules)); err != nil {
		return []string{}
	}
	return []string{Builtin}
}

// BuiltinHill gives the sources of the built-in hill of the config's rules. It
// fails for the rules that have none.
func (c *Config) BuiltinHill() ([]sim.Source, error) {
	folder := hillFolder(c.Rules)
	entries, err := fs.ReadDir(hills, folder)
	if err != nil {
		return nil, fmt.Errorf("the rules %s have no built-in hill", c.Rules)
	}
	if c.Rules == "mp" { // with its 64 processes, some of the warriors bred for 8,000 kill themselves
		entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return strings.HasPrefix(e.Name(), "bred-") })
	}
	sources := make([]sim.Source, len(entries))
	for i, entry := range entries {
		content, err := fs.ReadFile(hills, path.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		sources[i] = sim.Source{Name: path.Join(Builtin, entry.Name()), Text: string(content)}
	}
	return sources, nil
}
