package terminal

import (
	"fmt"
	"io"
	"strconv"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/runs"
)

// Hill writes a standing hill's table.
func Hill(out io.Writer, path string, hill runs.Hill) {
	const longest = 40
	fmt.Fprintf(out, "%s: %s, %s\n", text.Line(path), text.Line(hill.Rules), report.DescribeHill(hill))
	if len(hill.Members) == 0 {
		return
	}
	credited := false
	var rows [][]string
	for _, member := range hill.Members {
		credited = credited || member.Title != "" || member.Author != ""
		rows = append(rows, []string{
			strconv.Itoa(member.Place), member.Name, strconv.Itoa(member.Points), fmt.Sprintf("%.1f", member.Score),
			strconv.Itoa(member.Age), text.Clip(member.Title, longest), text.Clip(member.Author, longest),
		})
	}
	heading := []string{"place", "warrior", "points", "score", "age", "", ""}
	if credited {
		heading[5], heading[6] = "name", "author"
	}
	Table(out, heading, rows)
}

// Challenge says how a challenge ended. The challenger is zero where there was none.
func Challenge(out io.Writer, challenger runs.Member, left []runs.Member) {
	if challenger.Status == runs.Standing {
		fmt.Fprintf(out, "%s takes place %d, with a score of %.1f.\n", text.Line(challenger.Name), challenger.Place, challenger.Score)
	}
	for _, member := range left {
		if name := text.Line(member.Name); member.ID == challenger.ID {
			fmt.Fprintf(out, "%s comes last, with a score of %.1f, and is pushed off.\n", name, member.Score)
		} else {
			fmt.Fprintf(out, "%s is %s, at age %d.\n", name, member.Status, member.Age)
		}
	}
}
