package setup

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/setup/collection"
	"github.com/evolve/evolve/runs"
)

// applyWeights gives each file's entrant its weight from hill.weights. Where several keys reach
// a file, its own name wins, and otherwise the key that reaches the fewest files.
func (r *Rules) applyWeights(entrants []runs.Entrant, files []File, skipped []collection.Entry) error {
	keys, reached := slices.Sorted(maps.Keys(r.Config.Hill.Weights)), map[string][]int{}
	for _, key := range keys {
		for i, file := range files {
			if r.reaches(key, file.Entry) {
				reached[key] = append(reached[key], i)
			}
		}
		if reached[key] == nil && !slices.ContainsFunc(skipped, func(entry collection.Entry) bool { return r.reaches(key, entry) }) {
			var names []string
			for _, file := range files {
				names = append(names, file.Name(), file.Group)
			}
			message := text.WithHint(fmt.Sprintf("no opponent is named %q", key), text.DidYouMeanQuoted(key, names))
			return r.Config.Errorf("hill.weights."+key, "%s", message)
		}
	}
	slices.SortStableFunc(keys, func(a, b string) int { return cmp.Compare(len(reached[b]), len(reached[a])) })
	named := map[int]bool{}
	for _, key := range keys {
		for _, i := range reached[key] {
			if byName := isNamed(key, files[i].Entry); byName || !named[i] {
				entrants[i].Weight, named[i] = r.Config.Hill.Weights[key], byName
			}
		}
	}
	return nil
}

func isNamed(key string, entry collection.Entry) bool {
	return strings.EqualFold(entry.Name(), key) || strings.EqualFold(filepath.Base(entry.Path), key)
}

// reaches says whether a key is an opponent's name, or a folder or glob that holds its file.
func (r *Rules) reaches(key string, entry collection.Entry) bool {
	pattern := path.Clean(strings.ToLower(strings.ReplaceAll(key, `\`, "/")))
	if isNamed(key, entry) || strings.EqualFold(pattern, filepath.Base(filepath.Dir(entry.Path))) {
		return true
	}
	base := filepath.Base(entry.Path)
	file, _ := filepath.Abs(entry.Path)
	spellings := []string{base, path.Join(entry.Group, base), file}
	for _, folder := range []string{r.Config.Path("."), "."} { // of a config file, and of -set
		folder, _ = filepath.Abs(folder)
		if relative, err := filepath.Rel(folder, file); err == nil {
			spellings = append(spellings, relative)
		}
	}
	return slices.ContainsFunc(spellings, func(spelling string) bool {
		spelling = strings.ToLower(filepath.ToSlash(spelling))
		matches, _ := doublestar.Match(pattern, spelling) // a malformed glob matches nothing
		return matches || spelling == pattern || strings.HasPrefix(spelling, pattern+"/")
	})
}
