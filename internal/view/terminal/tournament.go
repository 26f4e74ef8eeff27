package terminal

import (
	"fmt"
	"io"
	"strconv"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/setup"
)

// A Tournament is a round robin that has been played.
type Tournament struct {
	Files []setup.File
	*fitness.Ranking
	// Sampled says that some start was not played.
	Sampled bool
}

// Write writes each pair's counts, the leaderboard, and who beat whom. A large
// tournament gets only the leaderboard, unless all is asked for.
func (t Tournament) Write(out io.Writer, all bool) {
	if !all && len(t.Files) > longTable {
		t.leaderboard(out)
		fmt.Fprintf(out, "\n-all lists the %s pairs too.\n", text.Count(len(t.Pairings)))
		return
	}
	var rows [][]string
	for _, pairing := range t.Pairings {
		rows = append(rows, tallyRow(pairing.Tally, t.Files[pairing.A].Name(), t.Files[pairing.B].Name()))
	}
	Table(out, tallyHeading("warrior", "opponent"), rows)
	fmt.Fprintln(out)
	t.leaderboard(out)
	fmt.Fprintln(out, "\nPairwise results:")
	for _, pairing := range t.Pairings {
		first, sign, second := t.Files[pairing.A].ShortName(), ">", t.Files[pairing.B].ShortName()
		if pairing.Wins < pairing.Losses {
			first, second = second, first
		} else if pairing.Wins == pairing.Losses {
			sign = "="
		}
		fmt.Fprintln(out, text.Line(first), sign, text.Line(second))
	}
}

func (t Tournament) leaderboard(out io.Writer) {
	objective := t.Hill.Objective
	heading := []string{"place", "warrior", "points", "score"}
	if objective.Ranked() {
		heading = append(heading, string(objective))
	}
	var rows [][]string
	for i, standing := range t.Standings {
		name, score, reach := t.Files[standing.Warrior].Name(), fmt.Sprintf("%.1f", standing.Score), standing.ScoreReach
		row := []string{strconv.Itoa(i + 1), name, strconv.Itoa(standing.Points), score}
		if objective.Ranked() {
			row, reach = append(row, fmt.Sprintf("%.1f", standing.ObjectiveScore)), standing.RankReach
		}
		if t.Sampled {
			row = append(row, fmt.Sprintf("%.1f", reach))
		}
		rows = append(rows, row)
	}
	if !t.Sampled {
		Table(out, heading, rows)
		return
	}
	Table(out, append(heading, "±"), rows)
	fmt.Fprintln(out, "\n± is the 95% interval of the score before it.",
		"On a sample, the points and the winner of a close pair may be chance.")
}
