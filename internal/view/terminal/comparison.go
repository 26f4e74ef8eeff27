package terminal

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/runs"
)

// Comparison writes a column for each group of runs.
func Comparison(out io.Writer, comparison runs.Comparison) {
	heading, rows := []string{"runs"}, [][]string{}
	row := func(name string, of func(runs.Group) string) {
		cells := []string{name}
		for _, group := range comparison.Groups {
			cells = append(cells, of(group))
		}
		if strings.Join(cells[1:], "") != "" {
			rows = append(rows, cells)
		}
	}
	keys := map[string]string{}
	for _, group := range comparison.Groups {
		heading = append(heading, spans(group.Runs))
		maps.Copy(keys, group.Settings)
	}
	row("label", func(g runs.Group) string { return text.Clip(g.Label, mostLabelWidth) })
	row("rules", func(g runs.Group) string { return g.Rules })
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		row(key, func(g runs.Group) string { return text.Clip(g.Settings[key], 30) })
	}
	row("seeds", func(g runs.Group) string { return strconv.Itoa(len(g.Runs)) })
	row("score", func(g runs.Group) string { return estimate(&g.Score, "%.1f") })
	row("lead over the first", func(g runs.Group) string { return estimate(g.Lead, "%+.1f") })
	row("points", func(g runs.Group) string { return estimate(&g.Points, "%.1f") })
	row("validation", func(g runs.Group) string { return estimate(g.Validation, "%.1f") })
	row("lead in validation", func(g runs.Group) string { return estimate(g.ValidationLead, "%+.1f") })
	row("battles a run", func(g runs.Group) string { return text.Rough(g.Battles.Mean) })
	row("time a run", func(g runs.Group) string { return text.Seconds(g.Seconds.Mean) })
	Table(out, heading, rows)
	fmt.Fprintln(out, "\n± is a 95% confidence interval over seeds, which takes two runs or more.")
	fmt.Fprintln(out, "A lead smaller than its interval may be chance.")
	for _, caveat := range comparison.Caveats {
		fmt.Fprintln(out, "Note: "+caveat)
	}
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
