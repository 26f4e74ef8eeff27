package web

import (
	"strings"

	"github.com/evolve/evolve/internal/view/playback"
)

// A scale labels the strips below it: with offsets, or else with what their starts
// have in common, such as a map.
type scale struct {
	Unit   string
	Labels []scaleLabel
}

// A scaleLabel stands to the right of a line, so many percent along the strip.
type scaleLabel struct {
	Percent float64
	Text    string
}

func newScale(lineUp playback.LineUp) (s scale) {
	const lastLabelled = 92 // percent: a label further on would not fit
	places := lineUp.Starts / 2
	if lineUp.HasOffsets() {
		lowest, highest := lineUp.Offsets(false)
		s.Unit = "offset"
		for _, tick := range roundTicks(1)(float64(lowest), float64(highest)) {
			if percent := 100 * (tick.Value - float64(lowest)) / float64(places); percent <= lastLabelled {
				s.Labels = append(s.Labels, scaleLabel{percent, tick.Label})
			}
		}
		return s
	}

	// A description begins with what changes least: "map yard, spawn A against B".
	const closest = 8 // percent
	previous := ""
	for place := range places {
		clause, _, _ := strings.Cut(lineUp.Describe(2*place), ",")
		unit, name, _ := strings.Cut(clause, " ")
		percent, last := 100*float64(place)/float64(places), len(s.Labels)-1
		if unit == "offsets" || places == 1 { // a melee's follow no order
			return scale{}
		}
		if name != previous && percent <= lastLabelled && (last < 0 || percent-s.Labels[last].Percent >= closest) {
			s.Unit, s.Labels = unit, append(s.Labels, scaleLabel{percent, name})
		}
		previous = name
	}
	return s
}
