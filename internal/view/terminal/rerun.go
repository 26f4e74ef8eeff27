package terminal

import (
	"fmt"
	"io"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/report"
)

// Rerun writes whether a run's history came out the same.
func Rerun(out io.Writer, r report.Rerun) {
	compared := fmt.Sprintf("%s of %s, with %s", text.Count(r.Same), text.Counted(r.Generations, "generation"),
		text.Counted(r.Warriors, "warrior"))
	if r.Matched {
		fmt.Fprintf(out, "The history of run %d matched: %s.\n", r.Run, compared)
	} else {
		fmt.Fprintf(out, "The history of run %d differs at generation %d: %s.\n", r.Run, r.Same, r.Difference)
		fmt.Fprintf(out, "The same before it: %s.\n", compared)
	}
	if r.SameChampion != nil && *r.SameChampion {
		fmt.Fprintln(out, "The closing step chose the same champion.")
	} else if r.SameChampion != nil {
		fmt.Fprintln(out, "The closing step gave another champion, or another score.")
	}
	for _, caveat := range r.Caveats {
		fmt.Fprintln(out, "Note: "+text.Line(caveat))
	}
}
