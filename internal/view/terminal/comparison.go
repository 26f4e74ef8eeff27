package terminal

import (
	"fmt"
	"io"
	"slices"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/runs"
)

// Comparison writes a column for each group of runs, a line for each run, and the learning curves.
func Comparison(out io.Writer, comparison runs.Comparison) {
	for _, table := range []report.Table{report.GroupTable(comparison), report.SeedTable(comparison)} {
		Table(out, table.Heading, table.Rows)
		fmt.Fprintln(out)
	}
	for _, role := range []runs.Role{runs.OnHill, runs.Validation} {
		if table := report.CurveTable(comparison, role); len(table.Rows) > 0 {
			fmt.Fprintln(out, report.CurveTitle(role)+":")
			Table(out, table.Heading, table.Rows)
			fmt.Fprintln(out)
		}
	}
	fmt.Fprintln(out, "A group's ± is a 95% confidence interval over seeds, which takes two runs or more.")
	fmt.Fprintln(out, "A lead smaller than its interval may be chance. p is that of the two-sided Mann-Whitney test.")
	for _, caveat := range comparison.Caveats {
		fmt.Fprintln(out, "Note: "+text.Line(caveat))
	}
}

// CurvesAsCSV writes the rows of the view learning_curves that are drawn, each with its group's mean and band.
func CurvesAsCSV(out io.Writer, comparison runs.Comparison) error {
	var rows [][]any
	for i, name := range report.GroupNames(comparison) {
		for _, point := range comparison.Groups[i].Curves {
			var low, high any
			if point.Interval != nil {
				low, high = point.Mean-*point.Interval, point.Mean+*point.Interval
			}
			for _, run := range point.Runs {
				var battles, reach any
				if run.Battles > 0 {
					battles = run.Battles
				}
				if run.Reach != nil {
					reach = *run.Reach
				}
				exact := map[bool]int{true: 1}[run.Exact]
				rows = append(rows, []any{
					run.Label, run.RunID, run.Seed, string(run.Role), run.Budget, run.Value, battles, exact, reach, name, point.Mean, low, high,
				})
			}
		}
	}
	return RowsAsCSV(out, runs.Rowset{Rows: slices.Values(rows), Columns: []string{
		"label", "run_id", "seed", "role", "budget", "score", "battles", "exact", "reach", "group", "mean", "low", "high",
	}})
}
