package setup

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/setup/collection"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// A Notice tells the user something that is not a result: a warning, a file passed over.
type Notice func(message string)

// A File is a warrior and where it came from.
type File = collection.File

// Loader assembles warriors under these rules, and gives every warning.
func (r *Rules) Loader(use sim.Use, notice Notice) collection.Loader {
	return collection.Loader{
		Game: r.Game, Endings: r.Preset.Endings, Use: use, Builtin: r.Config.BuiltinHill,
		Stored: r.storedWarriors, Advise: r.Preset.Advise, Notice: notice,
	}
}

// collectionLoader skips bad files where the config says so, and is brief about
// the warnings of so many files or more.
func (r *Rules) collectionLoader(use sim.Use, briefFrom int, notice Notice) collection.Loader {
	loader := r.Loader(use, notice)
	loader.SkipBad = r.Config.Hill.SkipBad
	if !r.AllWarnings {
		loader.Brief = briefFrom
	}
	return loader
}

// Load assembles the warriors that files, folders, globs and rosters stand for.
func (r *Rules) Load(patterns []string, use sim.Use, notice Notice) ([]File, error) {
	const moreThanAPair = 3 // one or two are likely the user's own
	files, _, err := r.collectionLoader(use, moreThanAPair, notice).Load(patterns)
	return files, err
}

// LoadHill reads the config's opponents, with their weights.
func (r *Rules) LoadHill(notice Notice) (*fitness.Hill, error) {
	entrants, err := r.loadOpponents(notice)
	if err != nil {
		return nil, err
	}
	if len(entrants) == 0 {
		cause := "the hill is empty"
		if _, err := r.Config.BuiltinHill(); err != nil {
			cause = err.Error()
		}
		return nil, r.Config.Errorf("hill.warriors", "%s: give the opponents with -hill, or as hill.warriors", cause)
	}
	return r.Hill(entrants, runs.OnHill)
}

// LoadValidation reads the config's validation set. It is nil if there is none.
func (r *Rules) LoadValidation(notice Notice) (*fitness.Hill, error) {
	entrants, err := r.loadEntrants("hill.validation", r.Config.Hill.Validation, runs.Validation, notice)
	if err != nil {
		return nil, err
	}
	return r.Hill(entrants, runs.Validation)
}

func (r *Rules) loadOpponents(notice Notice) ([]runs.Entrant, error) {
	files, skipped, err := r.loadListed("hill.warriors", r.Config.Hill.Warriors, notice)
	if err != nil {
		return nil, err
	}
	entrants := r.entrants(files, runs.OnHill)
	return entrants, r.applyWeights(entrants, files, skipped)
}

// loadInputs reads every file that a run needs.
func (r *Rules) loadInputs(notice Notice) (inputs runs.Inputs, err error) {
	inputs.Files = r.files
	inputs.Opponents, err = r.loadOpponents(notice)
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
		entrants, fault := r.loadEntrants(list.key, list.patterns, list.role, notice)
		*list.into, err = append(*list.into, entrants...), errors.Join(err, fault)
	}
	return inputs, err
}

// loadEntrants reads the warriors under a key of the config.
func (r *Rules) loadEntrants(key string, patterns []string, role runs.Role, notice Notice) ([]runs.Entrant, error) {
	files, _, err := r.loadListed(key, patterns, notice)
	return r.entrants(files, role), err
}

// loadListed reads the files under a key of the config. One that two patterns reach counts once.
func (r *Rules) loadListed(
	key string, patterns []string, notice Notice,
) (files []File, skipped []collection.Entry, err error) {
	paths := make([]string, len(patterns))
	for i, pattern := range patterns {
		paths[i] = r.Config.Path(pattern)
	}
	files, skipped, err = r.collectionLoader(sim.Use{}, 1, notice).Load(paths)
	_, placed := errors.AsType[*sim.Error](err)
	if _, named := errors.AsType[*collection.BadFiles](err); err != nil && !placed && !named {
		err = r.Config.Errorf(key, "%v", err)
	}
	return Distinct(files), skipped, err
}

func (r *Rules) entrants(files []File, role runs.Role) []runs.Entrant {
	var entrants []runs.Entrant
	var warriors []sim.Warrior
	for _, file := range files {
		warriors = append(warriors, file.Warrior)
		entrants = append(entrants, runs.Entrant{
			Name: strings.ToValidUTF8(file.Name(), "\uFFFD"), Group: strings.ToValidUTF8(file.Group, "\uFFFD"),
			Source: r.readable(file), Code: file.Warrior.Code(), Role: role, Weight: 1,
		})
	}
	if role == runs.OnHill || role == runs.Validation {
		r.addCompanions(entrants, warriors)
	}
	return entrants
}

// readable is a file's text, or the disassembly of a binary one.
func (r *Rules) readable(file File) string {
	if strings.ContainsRune(file.Source.Text, 0) {
		return r.Game.Print(file.Warrior, file.Warrior.Header())
	}
	return strings.ToValidUTF8(file.Source.Text, "\uFFFD")
}

// Distinct drops the files that were already named, by whatever path or link.
func Distinct(files []File) []File {
	seen := map[string]bool{}
	return slices.DeleteFunc(files, func(file File) bool {
		name, _ := filepath.Abs(file.Path)
		if target, err := filepath.EvalSymlinks(name); err == nil {
			name = target
		}
		again := seen[name]
		seen[name] = true
		return again
	})
}
