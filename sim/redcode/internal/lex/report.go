package lex

import "github.com/evolve/evolve/sim"

// maxWarnings is more than anyone reads, and keeps a bad file quick to assemble.
const maxWarnings = 20

// A Report describes faults in one source, and collects its warnings.
type Report struct {
	Source   sim.Source
	Warnings []*sim.Error
}

// Errorf describes a fault at a place.
func (r *Report) Errorf(at Place, format string, args ...any) *sim.Error {
	return r.Source.Errorf(int(at.Line), int(at.Column), format, args...)
}

// Warnf adds a warning and its fix. A place gets only one, however often a FOR
// or an EQU repeats it.
func (r *Report) Warnf(at Place, fix, format string, args ...any) {
	if len(r.Warnings) == maxWarnings {
		return
	}
	for _, warning := range r.Warnings {
		if warning.Line == int(at.Line) && warning.Column == int(at.Column) {
			return
		}
	}
	r.Warnings = append(r.Warnings, r.Errorf(at, format, args...).WithFix("%s", fix))
}
