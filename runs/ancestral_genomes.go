package runs

import "context"

// AncestralGenomes lists the genomes of the designs from which a warrior descends, the oldest first.
func (s *Store) AncestralGenomes(ctx context.Context, id int64) ([]string, error) {
	return collect(ctx, s, func(genome *string) []any { return []any{genome} }, `
		WITH RECURSIVE ancestors (id) AS (SELECT ? UNION SELECT parent_id FROM ancestors JOIN parents ON child_id = id)
		SELECT genome FROM ancestors JOIN warriors USING (id) WHERE genome IS NOT NULL ORDER BY id`, id)
}
