package setup

import (
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/parts"
	"github.com/evolve/evolve/internal/setup/collection"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// partPrefix begins the path under which a run stores a part among its files. A number
// follows, since genomes refer to parts by their order. The built-in parts are stored
// too, so that a later version with other parts can still resume the run.
const partPrefix = runs.PartPrefix

// requiredPrefix begins the path under which a run stores the name of a required part.
const requiredPrefix = runs.RequiredPrefix

// loadParts adds the config's parts to the inputs. [Rules.Codec] checks them.
func (r *Rules) loadParts(inputs *runs.Inputs) error {
	library, err := r.readLibrary()
	if err != nil {
		return err
	}
	files := map[string][]byte{}
	maps.Copy(files, inputs.Files)
	for i, source := range library.Sources {
		files[fmt.Sprintf("%s%05d:%s", partPrefix, i, source.Name)] = []byte(source.Text)
	}
	for _, name := range library.Required {
		files[requiredPrefix+name] = []byte(name)
	}
	inputs.Files = files
	return nil
}

// readLibrary reads the config's parts. A required one need not be listed among the others.
func (r *Rules) readLibrary() (library parts.Library, err error) {
	if library.Sources, err = r.readListedParts("search.parts", r.Config.Search.Parts); err != nil {
		return library, err
	}
	required, err := r.readListedParts("search.require", r.Config.Search.Require)
	for _, source := range required {
		library.Required = append(library.Required, library.Sources[addPart(&library, source)].Name)
	}
	return library, err
}

// addPart gives a source's index, after adding it unless the library has that file by some path.
func addPart(library *parts.Library, source sim.Source) int {
	at := slices.IndexFunc(library.Sources, func(other sim.Source) bool {
		return other.Text == source.Text && filepath.Base(other.Name) == filepath.Base(source.Name)
	})
	if at < 0 {
		at, library.Sources = len(library.Sources), append(library.Sources, source)
	}
	return at
}

// readListedParts reads the files under a key of the config, each once.
func (r *Rules) readListedParts(key string, patterns []string) (all []sim.Source, err error) {
	seen := map[string]bool{}
	for _, pattern := range patterns {
		sources, err := r.ReadParts(r.Config.Path(pattern))
		if err != nil {
			return nil, r.Config.Errorf(key, "%v", err)
		}
		for _, source := range sources {
			if !seen[source.Name] {
				all, seen[source.Name] = append(all, source), true
			}
		}
	}
	return all, nil
}

// ReadParts reads a file, a folder or a glob of parts, or some of the built-in ones.
func (r *Rules) ReadParts(pattern string) ([]sim.Source, error) {
	if folder := path.Clean(pattern) + "/"; strings.HasPrefix(folder, configs.Builtin+"/") {
		elsewhere := func(part sim.Source) bool { return !strings.HasPrefix(part.Name+"/", folder) }
		sources := slices.DeleteFunc(r.Preset.BuiltinParts(), elsewhere)
		if len(sources) == 0 && pattern != configs.Builtin {
			return nil, fmt.Errorf("no built-in part or folder of parts is called %q", pattern)
		}
		return sources, nil
	}
	listing, err := collection.Find(pattern, r.Preset.Endings)
	sources := make([]sim.Source, len(listing.Entries))
	for i := 0; i < len(sources) && err == nil; i++ {
		if err = listing.Entries[i].Fault; err == nil {
			sources[i], err = sim.ReadSource(listing.Entries[i].Path)
		}
	}
	return sources, err
}

func storedLibrary(inputs runs.Inputs) (library parts.Library) {
	for _, file := range slices.Sorted(maps.Keys(inputs.Files)) {
		if numbered, isPart := strings.CutPrefix(file, partPrefix); isPart {
			_, name, _ := strings.Cut(numbered, ":")
			library.Sources = append(library.Sources, sim.Source{Name: name, Text: string(inputs.Files[file])})
		} else if name, isRequired := strings.CutPrefix(file, requiredPrefix); isRequired {
			library.Required = append(library.Required, name)
		}
	}
	return library
}

// A CheckedPart is a part, and what a run would make of it.
type CheckedPart struct {
	parts.Description
	// Spare says that a run would just leave it out, if it has a fault.
	Spare, Required bool
}

// CheckParts describes these parts as they would join the config's. Given none, it describes the config's.
func (r *Rules) CheckParts(ctx context.Context, sources []sim.Source) ([]CheckedPart, error) {
	game, err := r.Preset.ForParts(r.Game)
	if err != nil {
		return nil, err
	}
	library, err := r.readLibrary()
	if err != nil {
		return nil, err
	}
	wanted := map[int]bool{}
	for _, source := range sources {
		wanted[addPart(&library, source)] = true
	}
	descriptions, err := parts.Check(ctx, game, library.Sources)
	if err != nil {
		return nil, err
	}
	var checked []CheckedPart
	allUsable := true
	for i, description := range descriptions {
		part := CheckedPart{Description: description, Required: slices.Contains(library.Required, description.File)}
		part.Spare = strings.HasPrefix(part.File, configs.Builtin+"/") && !part.Required
		allUsable = allUsable && (part.Fault == nil || part.Spare)
		if wanted[i] || len(sources) == 0 {
			checked = append(checked, part)
		}
	}
	if allUsable && len(library.Required) > 0 { // which may not fit into one design
		_, err = parts.Load(ctx, game, library, genome.Examples{})
	}
	return checked, err
}

// Credits gives "NAME by AUTHOR" for each part that names an author, and from which a stored warrior has
// code. A plain warrior may have some from any design among its ancestors.
func (r *Rules) Credits(ctx context.Context, store *runs.Store, inputs runs.Inputs, stored runs.Warrior) ([]string, error) {
	sources, genomes := storedLibrary(inputs).Sources, []string{stored.Genome}
	mayNameAuthor := func(source sim.Source) bool { return strings.Contains(strings.ToLower(source.Text), ";author") }
	if !slices.ContainsFunc(sources, mayNameAuthor) { // which spares most views the reading of parts and ancestors
		return nil, nil
	}
	game, err := r.Preset.ForParts(r.Game)
	if err == nil && stored.Genome == "" {
		genomes, err = store.AncestralGenomes(ctx, stored.ID)
	}
	if err != nil {
		return nil, err
	}
	return parts.Credits(game, sources, genomes)
}
