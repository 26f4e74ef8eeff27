package web

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/evolve/evolve/sim"
)

// stripHeight is in the units of a strip's picture, where a column is 1 wide.
const stripHeight = 100

// A strip shows a pair's outcomes from its first place to its last.
type strip struct {
	Columns int
	// Stacked says that a column stands for several places.
	Stacked bool
	Marks   []mark
}

// A mark is a box in a strip, and leads to a battle that ended as it shows.
type mark struct {
	Column, Top, Height int
	Outcome             sim.Outcome
	Start               int
	Label               string
}

// Worst is the first mark of the worst outcome, which is where a reader wants to begin.
func (s strip) Worst() mark {
	if len(s.Marks) == 0 {
		return mark{}
	}
	return slices.MinFunc(s.Marks, func(a, b mark) int { return cmp.Compare(a.Outcome, b.Outcome) })
}

// newStrip gives each place a column, with the start that moves first above the
// other. Where places outnumber columns, each column stacks the shares of losses,
// ties and wins over a stretch of them.
func newStrip(outcomes []byte, columns int, describe func(start int) string) strip {
	places := len(outcomes) / 2
	if places > columns {
		// A small sample gets wide columns, so that few are empty, but not so wide
		// that one battle seems to stand for them all.
		const fewest = 16
		return stackedStrip(outcomes, min(columns, max(tallyOf(outcomes).Battles()/2+1, fewest)), describe)
	}
	s := strip{Columns: places}
	for start, letter := range outcomes {
		if letter != unplayed {
			outcome := sim.Outcome(strings.IndexByte(outcomeLetters, letter))
			s.Marks = append(s.Marks, mark{
				Column: start / 2, Top: start % 2 * stripHeight / 2, Height: stripHeight / 2,
				Outcome: outcome, Start: start, Label: fmt.Sprintf("%s: a %s", describe(start), outcome),
			})
		}
	}
	return s
}

func stackedStrip(outcomes []byte, columns int, describe func(start int) string) strip {
	s, places := strip{Columns: columns, Stacked: true}, len(outcomes)/2
	for column := range columns {
		first := 2 * (column * places / columns)
		stretch := outcomes[first : 2*((column+1)*places/columns)]
		played, above := tallyOf(stretch).Battles(), 0
		for outcome := range sim.Win + 1 {
			letter := []byte{outcomeLetters[outcome]}
			count := bytes.Count(stretch, letter)
			if count == 0 {
				continue
			}
			top, start := above*stripHeight/played, first+bytes.Index(stretch, letter)
			above += count
			s.Marks = append(s.Marks, mark{
				Column: column, Top: top, Height: max(above*stripHeight/played-top, 1), Outcome: outcome, Start: start,
				Label: fmt.Sprintf("%s: a %s, as in %d of %d near it", describe(start), outcome, count, played),
			})
		}
	}
	return s
}
