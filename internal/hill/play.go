package hill

import (
	"cmp"
	"context"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/internal/setup"
	"github.com/evolve/evolve/runs"
)

// playNewPairs plays the pairs of the members that are not stored yet, and no others. A ranker
// chooses a pair's starts by its two codes, so the result is the one that a tournament gets.
func (t *table) playNewPairs(ctx context.Context, judge fitness.Judge, notice setup.Notice) error {
	opponents := make([]fitness.Opponent, len(t.members))
	var pairings []fitness.Pairing
	battles, sample := 0, cmp.Or(t.Sample, fitness.EveryStart)
	for b, member := range t.members {
		warrior, err := judge.Game.Decode(member.Code)
		if err != nil {
			return fmt.Errorf("%s: %w", member.Name, err)
		}
		opponents[b] = fitness.Opponent{Name: member.Name, Warrior: warrior, Weight: 1}
		for a := range b {
			if max(t.members[a].ID, member.ID) > t.lastStored {
				pairings = append(pairings, fitness.Pairing{A: a, B: b})
				battles += min(sample, judge.Game.Starts(opponents[a].Warrior, warrior))
			}
		}
	}
	if len(pairings) > 0 {
		notice(fmt.Sprintf("playing %s: %s", text.Counted(len(pairings), "pair"), text.Counted(battles, "battle")))
	}

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0)) // the rounds of one series cannot share cores
	for i, pairing := range pairings {
		group.Go(func() error {
			pair := []fitness.Opponent{opponents[pairing.A], opponents[pairing.B]}
			ranking, err := fitness.Ranker{Judge: judge}.RankEvenly(ctx, pair, sample)
			if err == nil {
				pairings[i].Matchup = ranking.Pairings[0].Matchup
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for _, p := range pairings {
		t.pairs = append(t.pairs, runs.HillPair{A: t.members[p.A].ID, B: t.members[p.B].ID, Matchup: p.Matchup})
		t.played.Battles += p.Battles()
		t.played.Cut += p.Cut
	}
	return nil
}
