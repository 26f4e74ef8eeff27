package terminal

import (
	"fmt"
	"io"
	"strconv"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/sim"
)

// Battle writes the first warrior's tally. In a duel, that also gives the second's.
func Battle(out io.Writer, names []string, tally fitness.Tally) {
	rows := [][]string{tallyRow(tally, names[0])}
	if len(names) == 2 {
		rows = append(rows, tallyRow(tally.Reversed(), names[1]))
	}
	Table(out, tallyHeading("warrior"), rows)
}

// Log writes a battle's account, with a line for each event.
func Log(out io.Writer, names []string, events []sim.Event) {
	rows := make([][]string, len(events))
	for i, event := range events {
		name := ""
		if event.Side >= 0 && event.Side < len(names) {
			name = names[event.Side]
		}
		rows[i] = []string{strconv.Itoa(event.Tick), name, string(event.Kind), event.Text}
	}
	if len(rows) > 0 {
		Table(out, []string{"turn", "warrior", "kind", "event"}, rows)
	}
	fmt.Fprintln(out)
}

// Scores writes each warrior's rating.
func Scores(out io.Writer, hill *fitness.Hill, names []string, ratings []*fitness.Rating, all bool) {
	for i, rating := range ratings {
		if i > 0 {
			fmt.Fprintln(out)
		}
		fmt.Fprintf(out, "%s: %s\n", text.Line(names[i]), summary(hill, rating))
		if placing := hill.Place(rating); placing.Of > 0 {
			fmt.Fprintf(out, "Place on the hill: %s\n", report.PlaceAndScore(placing, hill.Objective))
		}
		opponentTable(out, report.RatingResults(hill, rating), longTable, allFlag(all))
	}
}

func summary(hill *fitness.Hill, rating *fitness.Rating) string {
	score, basis := fmt.Sprintf("%.1f", rating.Score), "exact"
	if rating.Sample != fitness.EveryStart {
		score, basis = fmt.Sprintf("%s ± %.1f", score, hill.Interval(rating)), "95% interval"
	} else if !rating.Exact {
		basis = "not exact: the work budget cut some short"
	}
	mostPoints, battles := 2*len(rating.Matchups), text.Count(rating.Battles)
	return fmt.Sprintf("score %s, %d of %d points (%s battles, %s)", score, rating.Points, mostPoints, battles, basis)
}

func tallyHeading(first ...string) []string {
	return append(first, "wins", "losses", "ties", "score", "points")
}

func tallyRow(tally fitness.Tally, first ...string) []string {
	return append(first, strconv.Itoa(tally.Wins), strconv.Itoa(tally.Losses), strconv.Itoa(tally.Ties),
		fmt.Sprintf("%.1f", tally.Score()), strconv.Itoa(tally.Points()))
}
