package terminal

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/report"
)

// A table of more than longTable warriors is cut down to the hardestShown, unless all are asked for.
const (
	longTable    = 100
	hardestShown = 20
)

// opponentTable writes a line for each opponent, then the subtotals by group.
// howToSeeAll is what to type for a table of over so many whole, and empty to write it whole.
func opponentTable(out io.Writer, results []report.OpponentResult, most int, howToSeeAll string) {
	shown, subtotals := results, report.Subtotals(results)
	hasGroups := subtotals != nil
	hasRoles := slices.ContainsFunc(results, func(r report.OpponentResult) bool { return r.Role != "" })
	labels := func(first, group, role string) []string {
		cells := []string{first}
		if hasGroups {
			cells = append(cells, group)
		}
		if hasRoles {
			cells = append(cells, role)
		}
		return cells
	}
	if howToSeeAll != "" && len(results) > most {
		var heading string
		shown, heading = pickHardest(results, howToSeeAll)
		fmt.Fprintln(out, heading)
	}
	var rows [][]string
	for _, result := range shown {
		rows = append(rows, tallyRow(result.Tally, labels(result.Opponent, result.Group, string(result.Role))...))
	}
	if len(rows) > 0 {
		Table(out, tallyHeading(labels("opponent", "group", "role")...), rows)
	}
	if !hasGroups && len(results) <= most {
		return
	}

	rows = nil
	addSums := func(sums []report.Subtotal, unnamed string) {
		for _, sum := range sums {
			row := labels(text.Count(sum.Opponents), cmp.Or(sum.Group, unnamed), string(sum.Role))
			row = append(row, strconv.Itoa(sum.Wins), strconv.Itoa(sum.Losses), strconv.Itoa(sum.Ties))
			rows = append(rows, append(row, fmt.Sprintf("%.1f", sum.Score), strconv.Itoa(sum.Points)))
		}
	}
	addSums(subtotals, "(none)")
	addSums(report.Totals(results), "(all)")
	fmt.Fprintln(out)
	Table(out, tallyHeading(labels("opponents", "group", "role")...), rows)
}

// pickHardest gives none where the lowest scores would mostly be bad luck.
func pickHardest(results []report.OpponentResult, howToSeeAll string) (hardest []report.OpponentResult, heading string) {
	all, hint := text.Count(len(results)), "("+howToSeeAll+" lists them all)"
	if hardest = report.Rematched(results); len(hardest) > 0 {
		return hardest, fmt.Sprintf("The %d hardest of %s opponents, played again on more starts %s:", len(hardest), all, hint)
	} else if !report.TellsHardest(results) {
		return nil, fmt.Sprintf("The sample is too small to tell the hardest of %s opponents %s.", all, hint)
	}
	return report.HardestFirst(results)[:hardestShown], fmt.Sprintf("The %d hardest of %s opponents %s:", hardestShown, all, hint)
}

// allFlag is the howToSeeAll of a command that has the flag -all.
func allFlag(given bool) string {
	if given {
		return ""
	}
	return "-all"
}
