package report

import (
	"fmt"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/runs"
)

// Figure reads "171.2" for an exact score, "171.2 ± 3.4" for a sample, and "~171.2" for one that has no interval.
func Figure(score runs.Score) string {
	switch {
	case score.Exact:
		return fmt.Sprintf("%.1f", score.Value)
	case hasInterval(score):
		return fmt.Sprintf("%.1f %s", score.Value, Margin(score))
	}
	return fmt.Sprintf("~%.1f", score.Value)
}

func hasInterval(score runs.Score) bool { return score.Reach != nil && *score.Reach > 0 }

// Margin reads "± 3.4". It is empty for a score that has no interval.
func Margin(score runs.Score) string {
	if !hasInterval(score) {
		return ""
	}
	return fmt.Sprintf("± %.1f", *score.Reach)
}

// Basis says what a score rests on.
func Basis(score runs.Score) string {
	battles := text.Count(score.Battles) + " battles, "
	switch {
	case score.Battles == 0:
		return "a sample of unknown size"
	case score.Exact:
		return battles + "exact"
	case hasInterval(score):
		return battles + "95% interval"
	}
	return battles + "not exact"
}

// OverOpponents says how far a validation score may lie from that against other such opponents. It
// is empty where that is not known.
func OverOpponents(score runs.Score) string {
	if score.OpponentsReach == nil {
		return ""
	}
	return fmt.Sprintf("± %.1f over opponents", *score.OpponentsReach)
}

// Interval gives the ends of a reach around a score, or nil for none.
func Interval(score float64, reach *float64) *[2]float64 {
	if reach == nil || *reach == 0 {
		return nil
	}
	return &[2]float64{max(score-*reach, 0), score + *reach}
}
