package fitness

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/evolve/evolve/internal/text"
	"github.com/evolve/evolve/sim"
)

// rosterName is the koth controller's list of warriors: a "name file" a line.
const rosterName = "playerlist.txt"

// Files expands a file, folder, glob or roster into the paths of warriors. In a
// folder, those are the files with one of the endings, sorted by name; the
// others that are not hidden are returned as passed over. Where a compiled .cor
// lies beside its source, it stands for both.
func Files(pattern string, endings []string) (paths, passedOver []string, err error) {
	finder := finder{endings: endings}
	switch err := finder.expand(pattern); {
	case err != nil:
		return nil, nil, err
	case len(finder.paths) == 0:
		return nil, nil, fmt.Errorf("%s: no warriors here: under these rules their names end in %s", pattern, strings.Join(endings, " or "))
	case len(finder.paths) > MaxHill:
		return nil, nil, fmt.Errorf("%s: more than the limit of %s warriors", pattern, text.Count(MaxHill))
	}
	return finder.paths, finder.passedOver, nil
}

type finder struct {
	endings           []string
	paths, passedOver []string
}

func (f *finder) expand(pattern string) error {
	info, err := os.Stat(pattern)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return f.glob(pattern)
	case err != nil:
		return err
	case info.IsDir():
		return f.folder(pattern)
	case strings.EqualFold(filepath.Base(pattern), rosterName):
		return f.roster(pattern)
	}
	f.paths = append(f.paths, pattern)
	return nil
}

func (f *finder) glob(pattern string) error {
	matches, err := filepath.Glob(pattern)
	if err != nil {
		return fmt.Errorf("%s: %w", pattern, err)
	}
	if len(matches) == 0 {
		return fmt.Errorf("%s: no such file or folder", pattern)
	}
	var files []string
	for _, match := range matches {
		if !isFolder(match) {
			files = append(files, match)
		} else if !isHidden(match) {
			if err := f.folder(match); err != nil {
				return err
			}
		}
	}
	// A pattern that spells out an ending asks for those files, whatever they are.
	endings := f.endings
	if ending := filepath.Ext(pattern); ending != "" && !strings.ContainsAny(ending, "*?[") {
		endings = []string{strings.ToLower(ending)}
	}
	f.sift(files, endings)
	return nil
}

func (f *finder) folder(path string) error {
	entries, err := os.ReadDir(path)
	if err != nil {
		return err
	}
	files := make([]string, len(entries))
	for i, entry := range entries {
		files[i] = filepath.Join(path, entry.Name())
	}
	f.sift(files, f.endings)
	return nil
}

func (f *finder) sift(files, endings []string) {
	stem := func(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }
	ending := func(path string) string { return strings.ToLower(filepath.Ext(path)) }
	compiled := map[string]bool{}
	for _, path := range files {
		if ending(path) == ".cor" {
			compiled[stem(path)] = true
		}
	}
	for _, path := range files {
		switch {
		case isHidden(path):
		case !slices.Contains(endings, ending(path)) || isFolder(path):
			f.passedOver = append(f.passedOver, path)
		case ending(path) != ".s" || !compiled[stem(path)]:
			f.paths = append(f.paths, path)
		}
	}
}

func (f *finder) roster(path string) error {
	source, err := sim.ReadSource(path)
	if err != nil {
		return err
	}
	for i, line := range source.Lines() {
		line = strings.TrimSpace(line)
		if line == "" {
			continue
		}
		gap := strings.IndexAny(line, " \t,")
		if gap < 0 {
			return source.Errorf(i+1, 1, "a line of a roster is a name, then a file")
		}
		file := filepath.FromSlash(strings.ReplaceAll(strings.TrimLeft(line[gap:], " \t,"), `\`, "/"))
		if !filepath.IsAbs(file) {
			file = filepath.Join(filepath.Dir(path), file)
		}
		if info, err := os.Stat(file); err != nil || info.IsDir() {
			return source.Errorf(i+1, gap+2, "there is no file %s", file)
		}
		f.paths = append(f.paths, file)
	}
	if len(f.paths) == 0 {
		return source.Errorf(0, 0, "the roster names no warrior")
	}
	return nil
}

func isHidden(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
