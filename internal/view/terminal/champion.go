package terminal

import (
	"fmt"
	"io"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/report"
	"github.com/evolve/evolve/runs"
)

// Champion writes the end of a run.
func Champion(out io.Writer, champion report.Champion) {
	fmt.Fprintf(out, "Champion: warrior %d, from generation %d\n", champion.ID, champion.Generation)
	switch {
	case champion.Origin == "seed":
		name := text.Line(champion.SeedName)
		fmt.Fprintf(out, "It is the seed %s, unchanged: nothing that the run bred did better.\n", name)
	case champion.LostSeeds:
		fmt.Fprintln(out, "It does not descend from start_from: the lineage of a random warrior did better.",
			"To breed only from your file, use evolve improve.")
	}
	fmt.Fprintf(out, "\n%s\n", text.Block(champion.Readable))
	opponentTable(out, champion.Results(), fitness.LongHill, "evolve show -all")
	fmt.Fprintln(out)
	ClosingScores(out, champion)
}

// ClosingScores writes a champion's scores and places on its hill and on its validation set.
func ClosingScores(out io.Writer, champion report.Champion) {
	hill, gap := "the hill", ""
	if champion.SelfPlay {
		hill = "the run's own opponents, which say nothing of its strength"
	}
	fmt.Fprintf(out, "On %s: %s\n", hill, summary(champion.Hill, champion.Rating))
	if rating := champion.ValidationRating; rating != nil {
		if !champion.SelfPlay {
			gap = fmt.Sprintf("; a gap of %+.1f", rating.Score-champion.Rating.Score)
		}
		fmt.Fprintf(out, "On the validation set: %s%s\n", summary(champion.ValidationHill, rating), gap)
		overOpponents(out, runs.NewScore(runs.Validation, champion.ValidationHill, rating))
	}
	places(out, champion.Places, champion.Hill.Objective)
}

// overOpponents writes what a validation score says of opponents that are not in the set.
func overOpponents(out io.Writer, score runs.Score) {
	if score.OpponentsReach != nil {
		fmt.Fprintf(out, "On other such opponents: %.1f ± %.1f (95%% interval over opponents)\n", score.Value, *score.OpponentsReach)
	}
}

// places writes a line for each of a champion's places that is known.
func places(out io.Writer, places runs.Places, objective fitness.Objective) {
	if places.Hill.Of > 0 {
		fmt.Fprintf(out, "Place on the hill: %s\n", report.PlaceAndScore(places.Hill, objective))
	}
	if places.Validation.Of > 0 {
		fmt.Fprintf(out, "Place on the validation set: %s\n", report.PlaceAndScore(places.Validation, objective))
	}
}
