package collection

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
)

// explained is how many bad files get their whole message. The rest get a line each.
const explained = 3

// BadFiles is the error for files that do not load.
type BadFiles struct {
	faults []error
	of     int // files in all
}

func (l Loader) badFiles(bad []File, of int) error {
	err := &BadFiles{of: of}
	for i, file := range bad {
		fault, placed := errors.AsType[*sim.Error](file.Fault)
		if placed && i < explained && file.Source.Name != "" && l.Advise != nil {
			l.Advise(file.Source, l.Use, fault)
		}
		err.faults = append(err.faults, file.Fault)
	}
	return err
}

func (b *BadFiles) Unwrap() []error { return b.faults }

func (b *BadFiles) Error() string {
	var lines []string
	for i, fault := range b.faults {
		if i < explained {
			lines = append(lines, fault.Error())
		} else {
			lines = append(lines, firstLine(fault))
		}
	}
	switch count := len(b.faults); {
	case count < b.of && b.of > 2: // two are likely a battle's, which needs both
		share := text.Count(count) + " of " + text.Count(b.of)
		lines = append(lines, share+" files did not load: -skip-bad goes on with the rest")
	case count > 2:
		lines = append(lines, fmt.Sprintf("none of the %s files loaded", text.Count(count)))
	}
	return strings.Join(lines, "\n")
}

func firstLine(err error) string {
	line, _, _ := strings.Cut(err.Error(), "\n")
	return line
}

func (l Loader) noteSkipped(bad []File, of int) {
	if len(bad) == 0 {
		return
	}
	lines := []string{fmt.Sprintf("skipped %s of %s files, which did not load:", text.Count(len(bad)), text.Count(of))}
	for _, file := range bad {
		lines = append(lines, "    "+firstLine(file.Fault))
	}
	l.Notice(strings.Join(lines, "\n"))
}

func (l Loader) noteWarnings(files []File, brief bool) {
	var warnings []*sim.Error
	for _, file := range files {
		warnings = append(warnings, file.warnings...)
	}
	if !brief {
		for _, warning := range warnings {
			l.Notice("warning: " + warning.Error())
		}
		return
	}
	switch len(warnings) {
	case 0:
	case 1:
		l.Notice("warning: " + firstLine(warnings[0]))
	default:
		others := text.Count(len(warnings) - 1)
		l.Notice(fmt.Sprintf("warning: %s (and %s more: -warnings shows them all)", firstLine(warnings[0]), others))
	}
}

func (l Loader) notePassedOver(paths []string, brief bool) {
	const named = 5
	if len(paths) == 0 {
		return
	}
	list := strings.Join(paths, ", ")
	if brief && len(paths) > named {
		others := text.Count(len(paths) - named)
		list = fmt.Sprintf("%s and %s more (-warnings names them all)", strings.Join(paths[:named], ", "), others)
	}
	if slices.ContainsFunc(paths, isFolder) {
		list += "; 'FOLDER/**' takes in subfolders"
	}
	l.Notice(fmt.Sprintf("passed over, not files ending in %s: %s", strings.Join(l.Endings, " or "), text.Line(list)))
}
