package runs

import (
	"context"
	"math/bits"
	"slices"
)

// HillChanges lists the generations in which an opponent joined or left a run's
// hill, in order. It is empty for a hill that never moved.
func (s *Store) HillChanges(ctx context.Context, runID int64) ([]int, error) {
	return collect(ctx, s, func(generation *int) []any { return []any{generation} }, `
		SELECT generation FROM opponents WHERE run_id = ?1 AND generation > 0
		UNION SELECT retired FROM opponents WHERE run_id = ?1 AND retired IS NOT NULL ORDER BY 1`, runID)
}

// A PastChampion is the warrior that led a run at some generation.
type PastChampion struct {
	At int
	Warrior
}

// PastChampions reads the leaders of at most about so many generations up to last,
// evenly spaced. As a run grows, half of them or all stay the same.
func (s *Store) PastChampions(ctx context.Context, runID int64, last, points int) ([]PastChampion, error) {
	return collect(ctx, s, func(c *PastChampion) []any { return append(c.fields(), &c.At) }, `
		SELECT `+warriorColumns+`, g.generation FROM generations g JOIN warriors w ON w.id = g.champion_id
		WHERE g.run_id = ?1 AND (g.generation % ?2 = 0 AND g.generation < ?3 OR g.generation = ?3) ORDER BY g.generation`,
		runID, 1<<bits.Len(uint(last/points)), last)
}

// markOtherHills sets OtherHill on the steps of a lineage.
//
// A score is on the hill of the warrior's birth, unless it was measured again
// later. The newest opponent among its tallies tells which. Without tallies the
// hill is only known if it has not changed since.
func (s *Store) markOtherHills(ctx context.Context, steps []Step) error {
	changes, err := s.HillChanges(ctx, steps[0].RunID)
	if len(changes) == 0 {
		return err
	}
	const unknown = -1
	before := unknown
	for i := range steps {
		var newest int
		err := s.db.QueryRowContext(ctx, `
			SELECT coalesce(max(o.generation), -1) FROM tallies t JOIN opponents o ON o.id = t.opponent_id
			WHERE t.warrior_id = ? AND o.role != 'validation'`, steps[i].ID).Scan(&newest)
		if err != nil {
			return s.explain(err)
		}
		hill, _ := slices.BinarySearch(changes, max(newest, steps[i].Generation)+1) // the changes up to then
		if newest == unknown && hill < len(changes) {
			hill = unknown
		}
		steps[i].OtherHill = i > 0 && (hill == unknown || hill != before)
		before = hill
	}
	return nil
}
