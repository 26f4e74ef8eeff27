package fitness

import "github.com/evolve/evolve/internal/collection"

// Files expands a file, folder, glob or roster into the paths of warriors. In a
// folder, those are the files with one of the endings, sorted by name; the
// others that are not hidden are returned as passed over. docs/commands.md has
// the whole rule, under "Naming warriors".
func Files(pattern string, endings []string) (paths, passedOver []string, err error) {
	listing, err := collection.Find(pattern, endings)
	for _, entry := range listing.Entries {
		if entry.Fault != nil {
			return nil, nil, entry.Fault
		}
		paths = append(paths, entry.Path)
	}
	return paths, listing.PassedOver, err
}
