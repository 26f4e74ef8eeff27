package terminal

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/runs"
)

// Runs writes a line for each run. Labels, validation scores and places get a column if any run has one.
func Runs(out io.Writer, summaries []runs.Summary) {
	heading, rows := []string{}, make([][]string, len(summaries))
	column := func(name string, of func(runs.Summary) string) {
		heading = append(heading, name)
		for i, run := range summaries {
			rows[i] = append(rows[i], of(run))
		}
	}
	championColumn := func(name string, of func(runs.Summary) string) {
		column(name, func(run runs.Summary) string {
			if run.Champion.ID == 0 {
				return ""
			}
			return of(run)
		})
	}
	column("run", func(run runs.Summary) string { return fmt.Sprint(run.ID) })
	if slices.ContainsFunc(summaries, func(run runs.Summary) bool { return run.Label != "" }) {
		column("label", func(run runs.Summary) string { return text.Clip(run.Label, report.MostLabelWidth) })
	}
	column("rules", func(run runs.Summary) string { return run.Rules })
	column("seed", func(run runs.Summary) string { return fmt.Sprint(run.Seed) })
	column("status", func(run runs.Summary) string { return string(run.Status) })
	column("started (UTC)", func(run runs.Summary) string { return run.StartedAt })
	championColumn("generation", func(run runs.Summary) string { return text.Count(run.Generation) })
	championColumn("score", func(run runs.Summary) string { return report.Figure(run.Headline()) })
	if slices.ContainsFunc(summaries, func(run runs.Summary) bool { return run.Validation() != nil }) {
		column("validation", func(run runs.Summary) string {
			if run.Validation() == nil {
				return ""
			}
			return report.Figure(run.Validation().Score)
		})
	}
	championColumn("points", func(run runs.Summary) string { return strconv.Itoa(run.Champion.Points) })
	championColumn("exact", func(run runs.Summary) string { return yesOrNo(run.Champion.Exact) })
	placeColumn := func(name string, of func(runs.Summary) fitness.Placing) {
		if slices.ContainsFunc(summaries, func(run runs.Summary) bool { return of(run).Of > 0 }) {
			column(name, func(run runs.Summary) string { return report.Place(of(run)) })
		}
	}
	placeColumn("place", func(run runs.Summary) fitness.Placing { return run.Places.Hill })
	placeColumn("in validation", func(run runs.Summary) fitness.Placing { return run.Places.Validation })
	Table(out, heading, rows)
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

// Show writes a run's summary.
func Show(out io.Writer, run report.Account, all bool) {
	rules, started := text.Line(run.Rules), text.Line(run.StartedAt)
	fmt.Fprintf(out, "Run %d: %s, seed %d, %s, started %s UTC\n", run.ID, rules, run.Seed, run.Status, started)
	if run.Label != "" {
		fmt.Fprintf(out, "Label: %s\n", text.Line(run.Label))
	}
	if run.Version != "" {
		fmt.Fprintf(out, "Version: %s\n", text.Line(run.Version))
	}
	if run.Status == runs.Killed {
		fmt.Fprintln(out, "Its process died, but what it had stored is safe, and evolve resume goes on from there.")
	}
	champion := run.Champion
	if champion.ID == 0 {
		fmt.Fprintln(out, "It has not finished its first generation.")
		return
	}
	fmt.Fprintf(out, "Generation %s after %s: ", text.Count(run.Generation), text.Seconds(run.Seconds))
	fmt.Fprintf(out, "%s candidates, %s kept, %s battles\n\n",
		text.Count(run.Candidates), text.Count(run.Warriors), text.Count(run.Battles))
	sparkline(out, "best", "%.1f", run.History, func(p runs.Point) float64 { return p.Best })
	sparkline(out, "mean", "%.1f", run.History, func(p runs.Point) float64 { return p.Mean })
	sparkline(out, "diversity", "%.2f", run.History, func(p runs.Point) float64 { return p.Diversity })
	if battles := run.History[len(run.History)-1].SampleBattles; battles > 0 {
		fmt.Fprintf(out, "Best and mean are the hall of fame's, on the battles that selected it: at the last, %s.\n", text.Count(battles))
	}

	title := "Champion"
	if !run.Closed {
		title = "Provisional champion"
	}
	fmt.Fprintf(out, "\n%s: warrior %d, from generation %d\n", title, champion.ID, champion.Generation)
	if champion.Origin == "seed" {
		name := cmp.Or(text.Line(run.ChampionSeed), "that the run started from")
		fmt.Fprintf(out, "It is the seed %s, unchanged: the search found nothing better.\n", name)
	}
	storedScores(out, run.Summary)
	places(out, run.Places, run.Objective)
	fmt.Fprintf(out, "\n%s\n", text.Block(run.Source))

	opponentTable(out, report.HardestFirst(run.Results()), longTable, allFlag(all))
	operators(out, run.Operators)
}

// storedScores writes the champion's scores. A run that is not closed has those of a recent leader too.
func storedScores(out io.Writer, run runs.Summary) {
	headline, latest := run.Headline(), run.Latest
	fmt.Fprintf(out, "On the hill: score %s, %d points (%s)\n", report.Figure(headline), run.Champion.Points, report.Basis(headline))
	whose := func(m *runs.Measurement) string {
		if m.WarriorID == run.ChampionID {
			return ""
		}
		return fmt.Sprintf(", for warrior %d, which led in generation %d", m.WarriorID, m.Generation)
	}
	if m := latest.Hill; m != nil && !m.Closing && !headline.Exact {
		fmt.Fprintf(out, "On battles that did not select it: score %s (%s)%s\n", report.Figure(m.Score), report.Basis(m.Score), whose(m))
	}
	if m := latest.Validation; m != nil {
		fmt.Fprintf(out, "On the validation set: score %s (%s)%s", report.Figure(m.Score), report.Basis(m.Score), whose(m))
		if gap := latest.Gap(); gap != nil {
			fmt.Fprintf(out, "; a gap of %+.1f", *gap)
		}
		fmt.Fprintln(out)
		overOpponents(out, m.Score)
	}
}

// basis says what a warrior's score rests on.
func basis(warrior runs.Warrior) string {
	if warrior.Exact {
		return text.Count(warrior.Battles) + " battles, exact"
	}
	return text.Count(warrior.Battles) + " battles, not exact"
}

func sparkline(out io.Writer, name, format string, history []runs.Point, of func(runs.Point) float64) {
	if len(history) == 0 {
		return
	}
	values := make([]float64, len(history))
	for i, point := range history {
		values[i] = of(point)
	}
	bars, line := []rune("▁▂▃▄▅▆▇█"), make([]rune, len(values))
	low, high := slices.Min(values), slices.Max(values)
	for i, value := range values {
		line[i] = bars[int((value-low)/cmp.Or(high-low, 1)*float64(len(bars)-1)+0.5)]
	}
	fmt.Fprintf(out, "%-10s %s  "+format+" to "+format+"\n", name, string(line), values[0], values[len(values)-1])
}

func operators(out io.Writer, all []runs.Operator) {
	if len(all) == 0 {
		return
	}
	var rows [][]string
	for _, o := range all {
		rows = append(rows, []string{
			o.Name, text.Count(o.Candidates), text.Count(o.Survivors), text.Count(o.Improvements),
			fmt.Sprintf("%.2f%%", o.ImprovedPercent),
		})
	}
	fmt.Fprintln(out)
	Table(out, []string{"operator", "candidates", "kept", "improved", "success"}, rows)
}
