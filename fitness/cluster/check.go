package cluster

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/sim"
)

// checkTask refuses whatever a pool could not play to an end.
func checkTask(game sim.Game, t task) error {
	for _, bout := range t.bouts {
		switch {
		case bout.A == nil || bout.B == nil:
			return errors.New("a bout lacks a warrior")
		case bout.From < 0 || bout.From > bout.To || bout.To > game.Starts(bout.A, bout.B):
			return fmt.Errorf("a pair has no starts from %d to %d", bout.From, bout.To)
		case bout.From > 0 && game.Series(bout.A, bout.B) != nil:
			return errors.New("a series does not begin with its first round")
		}
	}
	guided := false
	for _, entry := range t.heat.Entries {
		switch {
		case entry.Warrior == nil:
			return errors.New("an entry has no warrior")
		case entry.Sample < 1:
			return fmt.Errorf("an entry has a sample of %d", entry.Sample)
		case entry.ForNiche && len(t.heat.NicheBars) != fitness.Niches:
			return fmt.Errorf("there are bars for %d niches", len(t.heat.NicheBars))
		case entry.Guide != nil && slices.ContainsFunc(entry.Guide.Matchups, impossibleMatchup):
			return errors.New("a guide has an impossible matchup")
		}
		guided = guided || entry.Guide != nil
	}
	if guided {
		return checkPace(t.heat.Pace, len(t.heat.Hill.Opponents))
	}
	return nil
}

// checkPace makes sure that a race reaches every start of every seat.
func checkPace(pace fitness.Pace, seats int) error {
	if len(pace.Shares) != seats || len(pace.Leads) != seats {
		return errors.New("the pace does not fit the hill")
	}
	for seat, share := range pace.Shares {
		if lead := pace.Leads[seat]; pace.Opening < 1 || !positive(share) || lead != 0 && !positive(lead) {
			return errors.New("the pace would never end a race")
		}
	}
	return nil
}

func checkSeats(opponents []fitness.Opponent) error {
	unfit := func(opponent fitness.Opponent) bool { return opponent.Warrior == nil || !positive(opponent.Weight) }
	if len(opponents) == 0 || opponents[0].Sparring || slices.ContainsFunc(opponents, unfit) {
		return errors.New("it lacks a warrior or a weight")
	}
	return nil
}

func positive(number float64) bool { return number > 0 && !math.IsInf(number, 0) }

// checkAnswer refuses whatever no pool could have answered.
func checkAnswer(game sim.Game, asked task, a answer) error {
	if len(a.verdicts) != len(asked.heat.Entries) || len(a.results) != len(asked.bouts) {
		return fmt.Errorf("it has %d verdicts and %d bouts, for %d and %d",
			len(a.verdicts), len(a.results), len(asked.heat.Entries), len(asked.bouts))
	}
	for i, verdict := range a.verdicts {
		if err := checkVerdict(game, asked.heat.Hill, asked.heat.Entries[i], verdict); err != nil {
			return err
		}
	}
	for i, results := range a.results {
		if len(results) != asked.units(i) {
			return fmt.Errorf("a bout of %d starts has %d results", asked.units(i), len(results))
		}
		if slices.ContainsFunc(results, impossibleResult) {
			return errors.New("a battle has an impossible result")
		}
	}
	return nil
}

func checkVerdict(game sim.Game, hill *fitness.Hill, entry fitness.Entry, verdict fitness.Verdict) error {
	card := verdict.Card
	switch {
	case verdict.Fate > fitness.Twin || verdict.Niche < 0 || verdict.Niche >= fitness.Niches || verdict.Battles < 0:
		return errors.New("a verdict has an impossible fate, niche or count")
	case (verdict.Fate == fitness.Finished) != (card != nil), entry.Guide == nil && card == nil:
		return errors.New("a verdict's card does not go with its fate")
	case card == nil:
		return nil
	}
	for seat, matchup := range card.Matchups {
		starts := game.Starts(entry.Warrior, hill.Opponents[seat].Warrior)
		if impossibleMatchup(matchup) || matchup.Starts != starts || matchup.Battles() != min(entry.Sample, starts) {
			return errors.New("a card does not count the battles that were asked for")
		}
	}
	return nil
}

func impossibleResult(r sim.Result) bool {
	return r.Outcome > sim.Win || r.Margin < -sim.MaxMargin || r.Margin > sim.MaxMargin
}

func impossibleMatchup(m fitness.Matchup) bool {
	widest := int64(m.Battles()) * sim.MaxMargin
	return min(m.Wins, m.Losses, m.Ties, m.Cut) < 0 || max(m.Wins, m.Losses, m.Ties, m.Battles()) > m.Starts ||
		m.Cut > m.Battles() || m.Work < 0 || m.Margin < -widest || m.Margin > widest
}
