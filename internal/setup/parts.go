package setup

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/internal/setup/collection"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// partPrefix begins the path under which a run stores a part among its files. A number
// follows, since genomes refer to parts by their order. The built-in parts are stored
// too, so that a later version with other parts can still resume the run.
const partPrefix = "part:"

// loadParts adds the config's parts to the inputs. [Rules.Codec] checks them.
func (r *Rules) loadParts(inputs *runs.Inputs) error {
	files := map[string][]byte{}
	maps.Copy(files, inputs.Files)
	seen := map[string]bool{}
	for _, pattern := range r.Config.Search.Parts {
		sources, err := r.readParts(pattern)
		if err != nil {
			return r.Config.Errorf("search.parts", "%v", err)
		}
		for _, source := range sources {
			if !seen[source.Name] {
				files[fmt.Sprintf("%s%05d:%s", partPrefix, len(seen), source.Name)] = []byte(source.Text)
				seen[source.Name] = true
			}
		}
	}
	inputs.Files = files
	return nil
}

func (r *Rules) readParts(pattern string) ([]sim.Source, error) {
	if folder := path.Clean(pattern) + "/"; strings.HasPrefix(folder, configs.Builtin+"/") {
		elsewhere := func(part sim.Source) bool { return !strings.HasPrefix(part.Name+"/", folder) }
		sources := slices.DeleteFunc(r.Preset.BuiltinParts(), elsewhere)
		if len(sources) == 0 && pattern != configs.Builtin {
			return nil, fmt.Errorf("no built-in part or folder of parts is called %q", pattern)
		}
		return sources, nil
	}
	listing, err := collection.Find(r.Config.Path(pattern), r.Preset.Endings)
	sources := make([]sim.Source, len(listing.Entries))
	for i := 0; i < len(sources) && err == nil; i++ {
		if err = listing.Entries[i].Fault; err == nil {
			sources[i], err = sim.ReadSource(listing.Entries[i].Path)
		}
	}
	return sources, err
}

func storedParts(inputs runs.Inputs) (sources []sim.Source) {
	for _, file := range slices.Sorted(maps.Keys(inputs.Files)) {
		if numbered, isPart := strings.CutPrefix(file, partPrefix); isPart {
			_, name, _ := strings.Cut(numbered, ":")
			sources = append(sources, sim.Source{Name: name, Text: string(inputs.Files[file])})
		}
	}
	return sources
}
