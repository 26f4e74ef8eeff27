package playback

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/evolve/evolve/internal/setup/collection"
	"github.com/evolve/evolve/sim"
)

// Files are the warriors of a battle, kept up to date with their files. It is safe for concurrent use.
//
// It reads the files again whenever it is asked, and compares their text. Unlike a time stamp or
// a notification, that works for every editor's way of saving, and on every file system.
type Files struct {
	game sim.Game
	use  sim.Use

	mutex sync.Mutex
	files []watchedFile
	// editions has the latest last.
	editions []Edition
}

type watchedFile struct {
	name string
	// path is empty for a source that cannot be read again, such as a pipe.
	path    string
	read    reading
	program sim.Warrior // from the last reading that assembled
	warrior Warrior
	draft   Draft
}

type reading struct {
	source sim.Source
	// fault is text, so that readings compare.
	fault string
}

// An Edition is the files as they stood after some save.
type Edition struct {
	// Number counts the saves before it.
	Number int
	// LineUp and Warriors have the last version of each file that assembled.
	LineUp   LineUp
	Warriors []Warrior
	// Drafts have each file as it is.
	Drafts []Draft
}

// A Draft is a file's lines, and what the assembler says of them.
type Draft struct {
	Source []string
	// Fault is nil if it assembles.
	Fault    *sim.Error
	Warnings []*sim.Error
}

// WatchFiles begins with files that have been assembled for a use.
func WatchFiles(game sim.Game, use sim.Use, files []collection.File) (*Files, error) {
	f := &Files{game: game, use: use}
	for _, file := range files {
		watched := watchedFile{name: file.Name()}
		if info, err := os.Stat(file.Path); err == nil && info.Mode().IsRegular() {
			watched.path = file.Path
		}
		if f.assemble(&watched, reading{source: file.Source}); watched.draft.Fault != nil {
			return nil, watched.draft.Fault
		}
		f.files = append(f.files, watched)
	}
	return f, f.addEdition(0)
}

// Latest reads the files, and gives a new edition if any has changed.
func (f *Files) Latest() Edition {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	changed := false
	for i := range f.files {
		if read := f.files[i].readSettled(); read != f.files[i].read {
			f.assemble(&f.files[i], read)
			changed = true
		}
	}
	if changed {
		_ = f.addEdition(f.last().Number + 1) // it fails only on the number of warriors, which stays
	}
	return f.last()
}

func (f *Files) last() Edition { return f.editions[len(f.editions)-1] }

// readSettled gives the former reading while a save is under way: an editor may empty
// the file first, or move it aside.
func (w *watchedFile) readSettled() reading {
	const settlingTime = 50 * time.Millisecond
	if w.path == "" {
		return w.read
	}
	first := read(w.path)
	if first == w.read {
		return first
	}
	if time.Sleep(settlingTime); read(w.path) != first {
		return w.read
	}
	return first
}

func read(path string) reading {
	source, err := sim.ReadSource(path)
	if err != nil {
		cause := err.Error()
		if fault, ok := errors.AsType[*sim.Error](err); ok {
			cause = fault.Message
		} else if fault, ok := errors.AsType[*os.PathError](err); ok {
			cause = fault.Err.Error()
		}
		return reading{sim.Source{Name: path}, cause}
	}
	return reading{source: source}
}

func (f *Files) assemble(file *watchedFile, read reading) {
	file.read = read
	if read.fault != "" {
		file.draft = Draft{Source: file.warrior.Source, Fault: read.source.Errorf(0, 0, "%s", read.fault)}
		return
	}
	program, warnings, err := f.game.Assemble(read.source, f.use)
	if err != nil {
		fault, placed := errors.AsType[*sim.Error](err)
		if !placed {
			fault = read.source.Errorf(0, 0, "%v", err)
		}
		file.draft = Draft{Source: read.source.Lines(), Fault: fault}
		return
	}
	file.program, file.warrior = program, NewWarrior(f.game, file.name, program, read.source, f.use)
	file.draft = Draft{Source: file.warrior.Source, Warnings: warnings}
}

func (f *Files) addEdition(number int) (err error) {
	const mostKept = 100 // for a page that was not looking meanwhile
	edition := Edition{Number: number}
	var programs []sim.Warrior
	for _, file := range f.files {
		programs, edition.Warriors = append(programs, file.program), append(edition.Warriors, file.warrior)
		edition.Drafts = append(edition.Drafts, file.draft)
	}
	if edition.LineUp, err = NewLineUp(f.game, programs); err == nil {
		f.editions = append(f.editions[max(len(f.editions)-mostKept, 0):], edition)
	}
	return err
}

// Warriors are those of a recent edition, or nil.
func (f *Files) Warriors(edition int) []Warrior {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if i := slices.IndexFunc(f.editions, func(e Edition) bool { return e.Number == edition }); i >= 0 {
		return f.editions[i].Warriors
	}
	return nil
}

// Faults are those of the files that do not assemble.
func (e Edition) Faults() (faults []*sim.Error) {
	for _, draft := range e.Drafts {
		if draft.Fault != nil {
			faults = append(faults, draft.Fault)
		}
	}
	return faults
}

// MovedNotice tells a watcher of the error from [LineUp.Nearest].
func MovedNotice(moved error) string {
	return fmt.Sprintf("This is the nearest battle to the one that you chose, since %v.", moved)
}
