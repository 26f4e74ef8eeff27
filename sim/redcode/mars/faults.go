package mars

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
)

// printFaults tells how one warrior assembled. Hill scripts ignore the exit status, and look for
// the lines that start with "Error" and "Number of errors".
func printFaults(out io.Writer, warnings []*sim.Error, err error) {
	for _, warning := range warnings {
		printMessage(out, "Warning", warning)
	}
	if err != nil {
		printMessage(out, "Error", err)
		fmt.Fprintln(out, "Number of errors: 1")
	}
	if len(warnings) > 0 {
		fmt.Fprintln(out, "Number of warnings:", len(warnings))
	}
	if err != nil || len(warnings) > 0 {
		fmt.Fprintln(out)
	}
}

// printMessage prints pMARS's heading, and our message indented below it.
func printMessage(out io.Writer, heading string, err error) {
	const indent, longest = "\n        ", 400
	place, message := ":", text.Clip(text.Line(err.Error()), longest)
	if fault, ok := errors.AsType[*sim.Error](err); ok {
		if fault.Line > 0 {
			place = fmt.Sprintf(" in line %d: '%s'", fault.Line, text.Clip(strings.TrimSpace(text.Line(fault.Quote)), longest))
		}
		unquoted := *fault
		unquoted.Quote = ""
		message = strings.ReplaceAll(unquoted.Error(), "\n    ", indent)
	}
	fmt.Fprintln(out, heading+place+indent+message)
}
