package setup

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evolve/evolve/internal/setup/collection"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// storedWarriors gives the warriors of a standing hill, or the champions in a database of
// runs. It gives none for any other file.
func (r *Rules) storedWarriors(path string) ([]File, error) {
	ctx := context.Background() // these reads are short
	switch runs.KindOf(ctx, path) {
	case runs.HillKind:
		return hillMembers(ctx, path)
	case runs.RunsKind:
		return r.champions(ctx, path)
	}
	return nil, nil
}

// storedFile lies in a database as a file does in a folder.
func storedFile(database, name, content string) File {
	entry := collection.Entry{Path: database + string(filepath.Separator) + name}
	if entry.Name() != name {
		entry.RosterName = name
	}
	return File{Entry: entry, Source: sim.Source{Name: entry.Path, Text: content}}
}

// hillMembers are sorted by name, as a folder's are.
func hillMembers(ctx context.Context, path string) (files []File, err error) {
	hill, err := ReadHill(ctx, path)
	if err != nil {
		return nil, err
	} else if len(hill.Members) == 0 {
		return nil, fmt.Errorf("%s: no warriors are on this hill yet", path)
	}
	slices.SortFunc(hill.Members, func(a, b runs.Member) int { return cmp.Compare(a.Name, b.Name) })
	for _, member := range hill.Members {
		files = append(files, storedFile(path, member.Name, member.File))
	}
	return files, nil
}

// champions are those of the runs under these rules, each code once.
func (r *Rules) champions(ctx context.Context, path string) (files []File, err error) {
	store, err := runs.Open(ctx, path, runs.Read)
	if err != nil {
		return nil, err
	}
	defer store.Close()
	summaries, err := store.Summaries(ctx)
	if err != nil {
		return nil, err
	}
	var otherRules []string
	seen := map[string]bool{}
	for _, run := range summaries {
		switch {
		case run.ChampionID == 0:
		case run.Rules != r.Preset.Name:
			otherRules = append(otherRules, run.Rules)
		case !seen[run.Champion.Code]:
			seen[run.Champion.Code] = true
			files = append(files, storedFile(path, fmt.Sprintf("run-%d%s", run.ID, r.Preset.Endings[0]), run.Champion.Source))
		}
	}
	switch slices.Sort(otherRules); {
	case len(files) > 0:
		return files, nil
	case len(otherRules) > 0:
		return nil, fmt.Errorf("%s: its champions are for %s, not for %s: export those that you want, and name the files",
			path, strings.Join(slices.Compact(otherRules), " and "), r.Preset.Name)
	}
	return nil, fmt.Errorf("%s: no run here has a champion yet", path)
}
