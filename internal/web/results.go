package web

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/engine"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// These bound a page's size on a large hill.
const (
	mostOpponents = 200
	mostColumns   = 120
	columnsInAll  = 4800
)

// results are how a warrior does against each opponent, the hardest first.
type results struct {
	Rows []matchup
	// Of counts the opponents, those without a row too.
	Of int
	// Sampled says that some strip lacks starts, and Sampling that a later page may have more.
	Sampled, Sampling bool
	HasOffsets        bool
}

type matchup struct {
	Opponent runs.Entrant
	fitness.Tally
	Strip strip
}

func loadResults(ctx context.Context, store *runs.Store, account engine.Account, sampler *sampler) (r results, err error) {
	tallies := map[int64]fitness.Tally{}
	for _, stored := range account.Matchups {
		tallies[stored.OpponentID] = stored.Tally
	}
	for _, opponent := range account.Opponents {
		if tally, met := tallies[opponent.ID]; met || !opponent.Retired {
			r.Rows = append(r.Rows, matchup{Opponent: opponent, Tally: tally})
		}
	}
	hardestFirst := func(a, b matchup) int { return cmp.Compare(a.Score(), b.Score()) }
	slices.SortStableFunc(r.Rows, hardestFirst)
	r.Of, r.Rows = len(r.Rows), r.Rows[:min(len(r.Rows), mostOpponents)]
	_, r.HasOffsets = account.Game.(sim.Placer)

	pairs := make([]pair, len(r.Rows))
	for i, row := range r.Rows {
		opponent, err := account.Game.Decode(row.Opponent.Code)
		if err != nil {
			return r, fmt.Errorf("%s: %w", row.Opponent.Name, err)
		}
		stored, err := store.Outcomes(ctx, account.Subject.ID, row.Opponent.ID)
		if err != nil {
			return r, err
		}
		pairs[i] = pair{pairKey{account.ID, account.Subject.ID, row.Opponent.ID}, account.Program, opponent, []byte(stored)}
	}
	columns := min(mostColumns, columnsInAll/max(len(pairs), 1))
	r.Sampling = sampler.fill(ctx, account.Game, pairs, 4*columns)
	for i, pair := range pairs {
		row := &r.Rows[i]
		row.Strip = newStrip(pair.outcomes, columns, func(start int) string { return account.Game.DescribeStart(pair.a, pair.b, start) })
		r.Sampled = r.Sampled || bytes.IndexByte(pair.outcomes, unplayed) >= 0
		if seen := tallyOf(pair.outcomes); seen.Battles() > row.Battles() {
			row.Tally = seen
		}
	}
	slices.SortStableFunc(r.Rows, hardestFirst)
	return r, ctx.Err()
}

// Outcomes are letters, as the table outcomes has them, or unplayed.
const (
	outcomeLetters = "LTW" // by sim.Outcome
	unplayed       = '.'
)

func tallyOf(outcomes []byte) fitness.Tally {
	count := func(outcome sim.Outcome) int { return bytes.Count(outcomes, []byte{outcomeLetters[outcome]}) }
	return fitness.Tally{Wins: count(sim.Win), Losses: count(sim.Loss), Ties: count(sim.Tie)}
}
