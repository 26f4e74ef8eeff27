package runs

import (
	"context"
)

// A Point is a generation on a chart.
type Point struct {
	Generation int
	Statistics
	Diversity float64
}

// History reads about so many generations of a run, evenly spaced, with the first
// and the last among them.
func (s *Store) History(ctx context.Context, runID int64, points int) ([]Point, error) {
	fields := func(p *Point) []any {
		return []any{&p.Generation, &p.Best, &p.Mean, &p.StdDev, &p.Diversity, &p.SampleBattles}
	}
	return collect(ctx, s, fields, `
		SELECT generation, best, mean, stddev, diversity, coalesce(sample_battles, 0)
		FROM generations, (SELECT max(generation) AS last FROM generations WHERE run_id = ?1)
		WHERE run_id = ?1 AND (generation % (last / ?2 + 1) = 0 OR generation = last) ORDER BY generation`, runID, points)
}

// An Operator is a row of the view operator_success.
type Operator struct {
	Name                                string
	Candidates, Survivors, Improvements int64
	ImprovedPercent                     float64
}

// Operators reads how the operators that were used did, the most successful first.
func (s *Store) Operators(ctx context.Context, runID int64) ([]Operator, error) {
	return collect(ctx, s, func(o *Operator) []any {
		return []any{&o.Name, &o.Candidates, &o.Survivors, &o.Improvements, &o.ImprovedPercent}
	}, `
		SELECT operator, candidates, survivors, improvements, improved_percent FROM operator_success
		WHERE run_id = ? AND candidates > 0 ORDER BY improved_percent DESC, operator`, runID)
}

// Hall reads a run's hall of fame, from the first place down.
func (s *Store) Hall(ctx context.Context, runID int64) ([]Warrior, error) {
	return collect(ctx, s, (*Warrior).fields, `
		SELECT `+warriorColumns+`
		FROM famous f JOIN warriors w ON w.id = f.warrior_id WHERE f.run_id = ? ORDER BY f.place`, runID)
}

// An Elite is the best warrior in a niche of behaviour.
type Elite struct {
	Warrior
	Processes, Reach, Length int
}

// Elites reads a run's MAP-Elites archive.
func (s *Store) Elites(ctx context.Context, runID int64) ([]Elite, error) {
	return collect(ctx, s, func(e *Elite) []any { return append(e.fields(), &e.Processes, &e.Reach, &e.Length) }, `
		SELECT `+warriorColumns+`, e.processes, e.reach, e.length
		FROM elites e JOIN warriors w ON w.id = e.warrior_id WHERE e.run_id = ?`, runID)
}

// Outcomes reads how each start ended for a warrior against an opponent, as the
// letters W, T and L. It is empty unless a closing step made the warrior champion.
func (s *Store) Outcomes(ctx context.Context, warriorID, opponentID int64) (letters string, err error) {
	const query = `SELECT coalesce(max(outcomes), '') FROM outcomes WHERE warrior_id = ? AND opponent_id = ?`
	err = s.db.QueryRowContext(ctx, query, warriorID, opponentID).Scan(&letters)
	return letters, s.explain(err)
}
