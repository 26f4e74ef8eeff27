package report

import (
	"fmt"

	"github.com/evolve/evolve/fitness"
)

// Place reads "3 of 21", or "3 of 21 (2 to 6)" where samples leave it open. It is empty for no place.
func Place(placing fitness.Placing) string {
	if placing.Of == 0 {
		return ""
	}
	place := fmt.Sprintf("%d of %d", placing.Place, placing.Of)
	if placing.IsOpen() {
		place += fmt.Sprintf(" (%d to %d)", placing.PlaceRange[0], placing.PlaceRange[1])
	}
	return place
}

// PlaceAndScore is [Place], followed by the score of a ranked objective.
func PlaceAndScore(placing fitness.Placing, objective fitness.Objective) string {
	if placing.Of == 0 || !objective.Ranked() {
		return Place(placing)
	}
	return fmt.Sprintf("%s, with a %s score of %.1f", Place(placing), objective, placing.ObjectiveScore)
}
