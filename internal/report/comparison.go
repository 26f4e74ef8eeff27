package report

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/runs"
)

// A Table is text in rows, which the terminal and the pages each lay out.
type Table struct {
	Heading []string
	Rows    [][]string
}

// MostLabelWidth is where a label is clipped in a table.
const MostLabelWidth = 40

// GroupNames gives each group's label, or its runs where that would not tell it from the others.
func GroupNames(comparison runs.Comparison) []string {
	uses := map[string]int{}
	for _, group := range comparison.Groups {
		uses[text.Clip(group.Label, MostLabelWidth)]++
	}
	names := make([]string, len(comparison.Groups))
	for i, group := range comparison.Groups {
		if names[i] = text.Clip(group.Label, MostLabelWidth); names[i] == "" || uses[names[i]] > 1 {
			names[i] = "runs " + spans(group.Runs)
		}
	}
	return names
}

// GroupTable has a column for each group.
func GroupTable(comparison runs.Comparison) Table {
	table := Table{Heading: []string{"runs"}}
	row := func(name string, of func(runs.Group) string) {
		cells := []string{name}
		for _, group := range comparison.Groups {
			cells = append(cells, of(group))
		}
		if strings.Join(cells[1:], "") != "" {
			table.Rows = append(table.Rows, cells)
		}
	}
	leadRows := func(name, test string, of func(runs.Group) *runs.Lead) {
		row(name, func(g runs.Group) string {
			if of(g) == nil {
				return ""
			}
			return estimate(&of(g).Estimate, "%+.1f")
		})
		row(test, func(g runs.Group) string {
			if of(g) == nil || of(g).P == nil {
				return ""
			}
			return fmt.Sprintf("p = %.2g", *of(g).P)
		})
	}
	keys := map[string]string{}
	for _, group := range comparison.Groups {
		table.Heading = append(table.Heading, spans(group.Runs))
		maps.Copy(keys, group.Settings)
	}
	row("label", func(g runs.Group) string { return text.Clip(g.Label, MostLabelWidth) })
	row("rules", func(g runs.Group) string { return g.Rules })
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		row(key, func(g runs.Group) string { return text.Clip(g.Settings[key], 30) })
	}
	row("seeds", func(g runs.Group) string { return strconv.Itoa(len(g.Runs)) })
	row("score", func(g runs.Group) string { return estimate(&g.Score, "%.1f") })
	leadRows("lead over the first", "rank test", func(g runs.Group) *runs.Lead { return g.Lead })
	row("points", func(g runs.Group) string { return estimate(&g.Points, "%.1f") })
	row("validation", func(g runs.Group) string { return estimate(g.Validation, "%.1f") })
	leadRows("lead in validation", "rank test in validation", func(g runs.Group) *runs.Lead { return g.ValidationLead })
	row("battles a run", func(g runs.Group) string { return text.Rough(g.Battles.Mean) })
	row("time a run", func(g runs.Group) string { return text.Seconds(g.Seconds.Mean) })
	return table
}

// SeedTable has a row for each run. Its intervals are those of sampled scores, over starts.
func SeedTable(comparison runs.Comparison) Table {
	table, validated := Table{Heading: []string{"group", "run", "seed", "score", "points"}}, false
	for i, name := range GroupNames(comparison) {
		for _, run := range comparison.Groups[i].Champions {
			cells := []string{name, fmt.Sprint(run.Run), fmt.Sprint(run.Seed), Figure(run.Summary.Headline()), strconv.Itoa(run.Points)}
			if validation := run.Summary.Validation(); validation != nil {
				cells, validated = append(cells, Figure(validation.Score)), true
			}
			table.Rows = append(table.Rows, cells)
		}
	}
	if validated {
		table.Heading = append(table.Heading, "validation")
	}
	return table
}

// CurveTitle names the learning curves of a role.
func CurveTitle(role runs.Role) string {
	if role == runs.Validation {
		return "Score on the validation set, which was not trained on"
	}
	return "Score on the hill, which was trained on"
}

// CurveTable has a row for each budget that some group reached.
func CurveTable(comparison runs.Comparison, role runs.Role) Table {
	table, rows := Table{Heading: append([]string{"battles"}, GroupNames(comparison)...)}, map[int64][]string{}
	for i, group := range comparison.Groups {
		for _, point := range group.Curves {
			if point.Role != role {
				continue
			} else if rows[point.Budget] == nil {
				rows[point.Budget] = append([]string{text.Count(point.Budget)}, make([]string, len(comparison.Groups))...)
			}
			rows[point.Budget][1+i] = estimate(&point.Estimate, "%.1f")
		}
	}
	for _, budget := range slices.Sorted(maps.Keys(rows)) {
		table.Rows = append(table.Rows, rows[budget])
	}
	return table
}

func estimate(e *runs.Estimate, format string) string {
	switch {
	case e == nil:
		return ""
	case e.Interval == nil:
		return fmt.Sprintf(format, e.Mean)
	}
	return fmt.Sprintf(format+" ± %.1f", e.Mean, *e.Interval)
}

// spans writes ids as they may be typed: 1-3,7.
func spans(ids []int64) string {
	var parts []string
	for len(ids) > 0 {
		count := 1
		for count < len(ids) && ids[count] == ids[count-1]+1 {
			count++
		}
		part := fmt.Sprint(ids[0])
		if count > 1 {
			part += fmt.Sprint("-", ids[count-1])
		}
		parts, ids = append(parts, part), ids[count:]
	}
	return strings.Join(parts, ",")
}
