package engine

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/text"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// A Notice tells the user something that is not a result: a warning, a file passed over.
type Notice func(message string)

// A File is a warrior and where it came from.
type File struct {
	Source  sim.Source
	Warrior sim.Warrior
}

// Name is the file's base name.
func (f File) Name() string { return filepath.Base(f.Source.Name) }

// Load assembles the warriors that files, folders, globs and rosters stand for.
func (r *Rules) Load(patterns []string, use sim.Use, notice Notice) ([]File, error) {
	var files []File
	for _, pattern := range patterns {
		err := r.eachSource(pattern, notice, func(source sim.Source) error {
			if len(files) == fitness.MaxHill {
				return fmt.Errorf("%s: more than the limit of %s warriors", pattern, text.Count(fitness.MaxHill))
			}
			warrior, warnings, err := r.Game.Assemble(source, use)
			if fault, ok := errors.AsType[*sim.Error](err); ok {
				fault.Fix = cmp.Or(r.Preset.Misplaced(source), fault.Fix)
			}
			if err != nil {
				return err
			}
			for _, warning := range warnings {
				notice("warning: " + warning.Error())
			}
			files = append(files, File{source, warrior})
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

func (r *Rules) eachSource(pattern string, notice Notice, visit func(sim.Source) error) error {
	if pattern == configs.Builtin {
		sources, err := r.Config.BuiltinHill()
		for i := 0; i < len(sources) && err == nil; i++ {
			err = visit(sources[i])
		}
		if err != nil {
			return fmt.Errorf("the built-in hill does not fit this [machine], so name a hill of your own:\n%w", err)
		}
		return nil
	}
	paths, passedOver, err := fitness.Files(pattern, r.Preset.Endings)
	if err != nil {
		return err
	}
	if len(passedOver) > 0 {
		notice(fmt.Sprintf("passed over, not ending in %s: %s",
			strings.Join(r.Preset.Endings, " or "), text.Line(strings.Join(passedOver, ", "))))
	}
	for _, path := range paths {
		source, err := sim.ReadSource(path)
		if err == nil {
			err = visit(source)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// LoadHill reads the config's opponents, with their weights.
func (r *Rules) LoadHill(notice Notice) (*fitness.Hill, error) {
	entrants, err := r.loadOpponents(notice)
	if err != nil {
		return nil, err
	}
	if len(entrants) == 0 {
		return nil, r.Config.Errorf("hill.warriors", "the hill is empty")
	}
	return r.Hill(entrants, runs.OnHill)
}

func (r *Rules) loadOpponents(notice Notice) ([]runs.Entrant, error) {
	entrants, err := r.loadEntrants("hill.warriors", r.Config.Hill.Warriors, runs.OnHill, notice)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(r.Config.Hill.Weights)) {
		var others []string
		for i, entrant := range entrants {
			if strings.EqualFold(entrant.Name, name) {
				entrants[i].Weight = r.Config.Hill.Weights[name]
			} else {
				others = append(others, entrant.Name)
			}
		}
		if len(others) == len(entrants) {
			return nil, r.Config.Errorf("hill.weights."+name, "no opponent is named %q: did you mean %q?", name, text.Nearest(name, others))
		}
	}
	return entrants, nil
}

// loadInputs reads every file that a run needs.
func (r *Rules) loadInputs(notice Notice) (inputs runs.Inputs, err error) {
	inputs.Files = r.Spec.Files
	if inputs.Opponents, err = r.loadOpponents(notice); err != nil {
		return inputs, err
	}
	for _, list := range []struct {
		key      string
		patterns []string
		role     runs.Role
		into     *[]runs.Entrant
	}{
		{"hill.validation", r.Config.Hill.Validation, runs.Validation, &inputs.Opponents},
		{"search.start_from", r.Config.Search.StartFrom, runs.Start, &inputs.Seeds},
		{"search.fragments", r.Config.Search.Fragments, runs.Fragment, &inputs.Seeds},
	} {
		entrants, err := r.loadEntrants(list.key, list.patterns, list.role, notice)
		if err != nil {
			return inputs, err
		}
		*list.into = append(*list.into, entrants...)
	}
	return inputs, nil
}

// loadEntrants reads the warriors under a key of the config. A file that two
// patterns reach counts once.
func (r *Rules) loadEntrants(key string, patterns []string, role runs.Role, notice Notice) ([]runs.Entrant, error) {
	paths := make([]string, len(patterns))
	for i, pattern := range patterns {
		paths[i] = r.Config.Path(pattern)
	}
	files, err := r.Load(paths, sim.Use{}, notice)
	if _, placed := errors.AsType[*sim.Error](err); err != nil && !placed {
		err = r.Config.Errorf(key, "%v", err)
	}
	var entrants []runs.Entrant
	seen := map[string]bool{}
	for _, file := range files {
		if path := filepath.Clean(file.Source.Name); !seen[path] {
			seen[path] = true
			entrants = append(entrants, runs.Entrant{
				Name: strings.ToValidUTF8(file.Name(), "\uFFFD"), Source: r.readable(file), Code: file.Warrior.Code(), Role: role, Weight: 1,
			})
		}
	}
	return entrants, err
}

// readable is a file's text, or the disassembly of a binary one.
func (r *Rules) readable(file File) string {
	if strings.ContainsRune(file.Source.Text, 0) {
		return r.Game.Print(file.Warrior, file.Warrior.Header())
	}
	return strings.ToValidUTF8(file.Source.Text, "\uFFFD")
}
