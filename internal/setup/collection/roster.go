package collection

import (
	"io/fs"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/evolve/evolve/sim"
)

// controllersRoster is the koth controller's name for its list of warriors.
const controllersRoster = "playerlist.txt"

// readRoster reads a file that has a "name file" on each line. Under another name
// than the controller's, a file is a roster if most of its lines name warriors.
func readRoster(path string, info fs.FileInfo, endings []string) (entries []Entry, isRoster bool, err error) {
	certain := strings.EqualFold(filepath.Base(path), controllersRoster)
	// A pipe can be read only once, and that is left to the loader.
	if !certain && (slices.Contains(endings, ending(path)) || !info.Mode().IsRegular()) {
		return nil, false, nil
	}
	source, err := sim.ReadSource(path)
	if err != nil && certain {
		return nil, true, err
	}
	namingWarriors := 0
	for i, line := range source.Lines() {
		if len(entries) > MaxWarriors {
			break
		}
		if holdsNothing.MatchString(line) {
			continue
		}
		entry := rosterEntry(path, i+1, line)
		if entry.Fault == nil || slices.Contains(endings, ending(entry.Path)) {
			namingWarriors++
		}
		entries = append(entries, entry)
	}
	if certain && len(entries) == 0 {
		return nil, true, source.Errorf(0, 0, "the roster names no warrior")
	}
	return entries, certain || 2*namingWarriors > len(entries), nil
}

// holdsNothing matches an empty line or a comment, but not a warrior named #1.
var holdsNothing = regexp.MustCompile(`^[\s\pZ,]*($|;|//|#($|\D))`)

// rosterEntry reads a line. The name or the file may hold spaces, or the name be left out.
func rosterEntry(roster string, number int, line string) Entry {
	isGap := func(r rune) bool { return unicode.IsSpace(r) || r == ',' }
	tidy := func(word string) string { return strings.Trim(strings.TrimFunc(word, isGap), `"`) }
	line = strings.TrimFunc(line, isGap)
	cutAt := func(gap int) Entry {
		file := filepath.FromSlash(strings.ReplaceAll(tidy(line[gap:]), `\`, "/"))
		if !filepath.IsAbs(file) {
			file = filepath.Join(filepath.Dir(roster), file)
		}
		return Entry{Path: file, RosterName: tidy(line[:gap])}
	}
	first, last := max(strings.IndexFunc(line, isGap), 0), max(strings.LastIndexFunc(line, isGap), 0)
	for _, gap := range []int{first, last, 0} {
		if entry := cutAt(gap); isRegular(entry.Path) {
			return entry
		}
	}
	entry := cutAt(first)
	fault := &sim.Error{File: roster, Line: number, Quote: line}
	fault.Column, fault.Message = first+2, "there is no file "+entry.Path
	if first == 0 {
		fault.Column, fault.Message = 1, "a line of a roster is a name, then a file"
	}
	entry.Fault = fault
	return entry
}
