package collection

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/evolve/evolve/sim"
)

// Builtin stands for the built-in hill, wherever warriors are listed.
const Builtin = "@builtin"

// A File is a warrior and where it came from.
type File struct {
	Entry
	Source  sim.Source
	Warrior sim.Warrior

	warnings []*sim.Error
}

// Name is what the roster calls the warrior, or else its file's base name.
func (e Entry) Name() string { return cmp.Or(e.RosterName, filepath.Base(e.Path)) }

// ShortName is like [Entry.Name], without a file's ending.
func (e Entry) ShortName() string { return cmp.Or(e.RosterName, stem(filepath.Base(e.Path))) }

// A Loader assembles collections for one game.
type Loader struct {
	Game    sim.Game
	Endings []string
	Use     sim.Use
	// Builtin gives the sources that [Builtin] stands for.
	Builtin func() ([]sim.Source, error)
	// Stored, if set, gives the sources in one of our databases, and none for any other name.
	Stored func(path string) ([]File, error)
	// Advise may improve the fix of a source's fault.
	Advise func(source sim.Source, use sim.Use, fault *sim.Error)
	// Notice is told of warnings, and of files skipped or passed over.
	Notice func(message string)

	// SkipBad goes on without the files that do not load, if any other does.
	SkipBad bool
	// Brief sums up the warnings in one line where there are at least so many files. With 0 it never does.
	Brief int
}

// Load assembles the warriors that the patterns stand for, in their order. If
// files do not load, the error is a [*BadFiles] that names them all.
func (l Loader) Load(patterns []string) (loaded []File, skipped []Entry, err error) {
	files, passedOver, err := l.list(patterns)
	if err != nil {
		return nil, nil, err
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range files {
		group.Go(func() error {
			l.load(&files[i])
			return nil
		})
	}
	_ = group.Wait() // each file keeps its own fault

	var bad []File
	for _, file := range files {
		switch {
		case file.Fault == nil:
			loaded = append(loaded, file)
		case filepath.Dir(file.Path) == Builtin:
			const misfit = "the built-in hill does not fit this [machine], so name a hill of your own"
			return nil, nil, fmt.Errorf("%s:\n%w", misfit, file.Fault)
		default:
			bad, skipped = append(bad, file), append(skipped, file.Entry)
		}
	}
	brief := l.Brief > 0 && len(files) >= l.Brief
	l.notePassedOver(passedOver, brief)
	if len(bad) > 0 && (!l.SkipBad || len(loaded) == 0) {
		return nil, nil, l.badFiles(bad, len(files))
	}
	l.noteWarnings(loaded, brief)
	l.noteSkipped(bad, len(files))
	return loaded, skipped, nil
}

// list finds every file before any is read, so that too many are refused at once.
func (l Loader) list(patterns []string) (files []File, passedOver []string, err error) {
	var faults []error
	for _, pattern := range patterns {
		if pattern == Builtin {
			sources, err := l.Builtin()
			faults = append(faults, err)
			for _, source := range sources {
				files = append(files, File{Entry: Entry{Path: source.Name}, Source: source})
			}
		} else if stored, err := l.stored(pattern); stored != nil || err != nil {
			files, faults = append(files, stored...), append(faults, err)
		} else {
			listing, err := Find(pattern, l.Endings)
			faults, passedOver = append(faults, err), append(passedOver, listing.PassedOver...)
			for _, entry := range listing.Entries {
				files = append(files, File{Entry: entry})
			}
		}
		if len(files) > MaxWarriors {
			return nil, nil, tooMany(pattern)
		}
	}
	return files, passedOver, errors.Join(faults...)
}

func (l Loader) stored(path string) ([]File, error) {
	if l.Stored == nil {
		return nil, nil
	}
	return l.Stored(path)
}

func (l Loader) load(file *File) {
	if file.Fault == nil && file.Source.Name == "" {
		file.Source, file.Fault = sim.ReadSource(file.Path)
	}
	if file.Fault == nil {
		file.Warrior, file.warnings, file.Fault = l.Game.Assemble(file.Source, l.Use)
	}
}

// Sources reads the files that the patterns stand for, as far as it can do so
// without using up a pipe. It reports no fault.
func Sources(patterns, endings []string) []sim.Source {
	var sources []sim.Source
	for _, pattern := range patterns {
		if pattern == Builtin || isSpecial(pattern) && !isFolder(pattern) || len(sources) > MaxWarriors {
			continue
		}
		listing, _ := Find(pattern, endings)
		for _, entry := range listing.Entries {
			if entry.Fault != nil {
				continue
			}
			if source, err := sim.ReadSource(entry.Path); err == nil {
				sources = append(sources, source)
			}
		}
	}
	return sources
}
