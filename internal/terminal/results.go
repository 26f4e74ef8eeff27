package terminal

import (
	"fmt"
	"io"
	"strconv"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/engine"
	"github.com/evolve/evolve/internal/text"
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

// Scores writes each warrior's card.
func Scores(out io.Writer, hill *fitness.Hill, names []string, cards []*fitness.Card, all bool) {
	for i, card := range cards {
		if i > 0 {
			fmt.Fprintln(out)
		}
		fmt.Fprintf(out, "%s: %s\n", text.Line(names[i]), summary(hill, card))
		opponentTable(out, engine.CardResults(hill, card), allFlag(all))
	}
}

func summary(hill *fitness.Hill, card *fitness.Card) string {
	score, basis := fmt.Sprintf("%.1f", card.Score), "exact"
	if card.Sample != fitness.EveryStart {
		score, basis = fmt.Sprintf("%s ± %.1f", score, hill.Interval(card)), "95% interval"
	} else if !card.Exact {
		basis = "not exact: the work budget cut some short"
	}
	mostPoints, battles := 2*len(card.Matchups), text.Count(card.Battles)
	return fmt.Sprintf("score %s, %d of %d points (%s battles, %s)", score, card.Points, mostPoints, battles, basis)
}

func tallyHeading(first ...string) []string {
	return append(first, "wins", "losses", "ties", "score", "points")
}

func tallyRow(tally fitness.Tally, first ...string) []string {
	return append(first, strconv.Itoa(tally.Wins), strconv.Itoa(tally.Losses), strconv.Itoa(tally.Ties),
		fmt.Sprintf("%.1f", tally.Score()), strconv.Itoa(tally.Points()))
}
