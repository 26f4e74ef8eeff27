package parts

import (
	"embed"
	"io/fs"
	"strings"

	"github.com/evolve/evolve/sim"
)

//go:embed library
var library embed.FS

// builtinFolder begins the name of each built-in source.
const builtinFolder = "@builtin/"

// Builtin gives the built-in parts for all rules, with names such as "@builtin/papers/silk.red".
// [Load] knows them by those names, so a run must store the names with the texts.
func Builtin() []sim.Source {
	var sources []sim.Source
	paths, _ := fs.Glob(library, "library/*/*.red") // neither call can fail on embedded files
	for _, path := range paths {
		text, _ := library.ReadFile(path)
		sources = append(sources, sim.Source{Name: builtinFolder + strings.TrimPrefix(path, "library/"), Text: string(text)})
	}
	return sources
}
