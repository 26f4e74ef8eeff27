// Package collection finds and assembles the warriors that a user names: files,
// folders, globs and rosters.
//
// [Find] turns one such name into paths, and a [Loader] reads and assembles them.
// Real collections hold stray and broken files, so neither stops at the first:
// each lists what it passed over and what was at fault.
package collection

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/evolve/evolve/internal/plumbing/text"
)

// MaxWarriors is the limit on a collection's warriors.
const MaxWarriors = 10_000

// An Entry is where one warrior is.
type Entry struct {
	Path string
	// RosterName is what a roster calls it, if one does.
	RosterName string
	// Group is its subfolder within the folder or glob that was named, with forward slashes.
	Group string
	// Fault is set for a line of a roster that leads to no file.
	Fault error
}

// A Listing is what a name stands for.
type Listing struct {
	Entries []Entry
	// PassedOver are the files and folders beside them that are neither warriors nor hidden.
	PassedOver []string
}

// Find expands a file, folder, glob or roster. In a folder, the warriors are the
// regular files with one of the endings, sorted by name, and a compiled .cor
// stands for its source too. A folder that has none stands for its subfolders.
func Find(pattern string, endings []string) (Listing, error) {
	f := finder{endings: endings, root: pattern, seen: map[string]bool{}}
	switch err := f.expand(pattern); {
	case err != nil:
		return Listing{}, err
	case len(f.Entries) == 0:
		allowed := strings.Join(endings, " or ")
		return Listing{}, fmt.Errorf("%s: no warriors here: under these rules their names end in %s", pattern, allowed)
	case len(f.Entries) > MaxWarriors:
		return Listing{}, tooMany(pattern)
	}
	return f.Listing, nil
}

func tooMany(pattern string) error {
	return fmt.Errorf("%s: more than the limit of %s warriors", pattern, text.Count(MaxWarriors))
}

type finder struct {
	Listing
	endings []string
	root    string          // groups are named from here
	seen    map[string]bool // files that a glob has reached already
}

func (f *finder) expand(pattern string) error {
	info, err := os.Stat(pattern)
	switch {
	// Windows calls a name with a * invalid, not missing.
	case errors.Is(err, fs.ErrNotExist) || err != nil && isGlob(pattern):
		return f.glob(pattern)
	case err != nil:
		return err
	case info.IsDir():
		return f.folder(pattern, nil)
	}
	entries, isRoster, err := readRoster(pattern, info, f.endings)
	if !isRoster {
		entries = []Entry{{Path: pattern}}
	}
	f.Entries = entries
	return err
}

func (f *finder) glob(pattern string) error {
	matches, err := match(pattern)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", pattern, err)
	case len(matches) == 0 && strings.ContainsFunc(pattern, unicode.IsControl):
		return fmt.Errorf(`%q: no such file or folder: in a config, a path with a backslash goes in 'single quotes'`, pattern)
	case len(matches) == 0:
		return fmt.Errorf("%s: no such file or folder", pattern)
	}
	for isGlob(f.root) {
		f.root = filepath.Dir(f.root)
	}
	var files []string
	for _, match := range matches {
		if !isFolder(match) {
			files = append(files, match)
		} else if !isHidden(match) {
			if err := f.folder(match, nil); err != nil {
				return err
			}
		}
	}
	// A pattern that spells out an ending asks for those files, whatever they are.
	endings := f.endings
	if spelt := ending(pattern); spelt != "" && !isGlob(spelt) && !strings.Contains(spelt, "{") {
		endings = []string{spelt}
	}
	f.add(sift(files, endings))
	return nil
}

func match(pattern string) ([]string, error) {
	if !strings.Contains(pattern, "**") {
		return filepath.Glob(pattern)
	}
	options := []doublestar.GlobOption{
		doublestar.WithNoFollow(), doublestar.WithNoHidden(), doublestar.WithFailOnIOErrors(),
	}
	// Such a pattern matches each folder's files itself.
	if last := filepath.Base(pattern); last == "**" || last == "*" {
		options = append(options, doublestar.WithFilesOnly())
	}
	matches, err := doublestar.FilepathGlob(pattern, options...)
	slices.Sort(matches)
	return matches, err
}

// folder adds a folder's warriors. Its ancestors are kept to notice a link back to one.
func (f *finder) folder(path string, ancestors []fs.FileInfo) error {
	info, err := os.Stat(path)
	if err != nil || slices.ContainsFunc(ancestors, func(a fs.FileInfo) bool { return os.SameFile(a, info) }) {
		return err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return err
	}
	paths := make([]string, len(entries))
	for i, entry := range entries {
		paths[i] = filepath.Join(path, entry.Name())
	}
	warriors, others := sift(paths, f.endings)
	if len(warriors) > 0 {
		f.add(warriors, others)
		return nil
	}
	for _, other := range others {
		if len(f.Entries) > MaxWarriors {
			break
		}
		if !isFolder(other) {
			f.PassedOver = append(f.PassedOver, other)
		} else if err := f.folder(other, append(ancestors, info)); err != nil {
			return err
		}
	}
	return nil
}

func (f *finder) add(warriors, others []string) {
	f.PassedOver = append(f.PassedOver, others...)
	for _, path := range warriors {
		if f.seen[path] {
			continue
		}
		f.seen[path] = true
		entry := Entry{Path: path}
		if group, err := filepath.Rel(f.root, filepath.Dir(path)); err == nil && group != "." {
			entry.Group = filepath.ToSlash(group)
		}
		f.Entries = append(f.Entries, entry)
	}
}

// sift divides paths into warriors and others, and drops the hidden ones.
func sift(paths, endings []string) (warriors, others []string) {
	compiled := map[string]bool{}
	for _, path := range paths {
		if ending(path) == ".cor" {
			compiled[stem(path)] = true
		}
	}
	for _, path := range paths {
		switch {
		case isHidden(path):
		case !slices.Contains(endings, ending(path)) || isSpecial(path):
			others = append(others, path)
		case ending(path) != ".s" || !compiled[stem(path)]:
			warriors = append(warriors, path)
		}
	}
	return warriors, others
}

func stem(path string) string { return strings.TrimSuffix(path, filepath.Ext(path)) }

func ending(path string) string { return strings.ToLower(filepath.Ext(path)) }

func isGlob(path string) bool { return strings.ContainsAny(path, "*?[") }

func isHidden(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// isSpecial is true of a folder, and of a FIFO or a device, whose reading may never end.
func isSpecial(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

func isRegular(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
