package runs

import (
	"context"
	"database/sql"
	"errors"
)

// An Intervention is something that bore on a run, and that its config and inputs do not tell.
type Intervention struct {
	Kind InterventionKind
	// Name is that of the version or the operator.
	Name string
	// Generation is the first that it bore on.
	Generation int
}

// An InterventionKind is a value of interventions.kind.
type InterventionKind string

// The kinds.
const (
	OtherVersion InterventionKind = "version"
	OtherHill    InterventionKind = "hill"
	OwnOperator  InterventionKind = "operator"
)

func (w *Writer) addInterventions(t *transaction, record Record) {
	for _, i := range record.Interventions {
		t.exec(`INSERT OR IGNORE INTO interventions
			SELECT id, ?2, ?3, ?4 FROM runs WHERE id = ?1 AND (?3 != 'version' OR ?4 != version)`,
			w.runID, record.Generation, i.Kind, i.Name)
	}
}

// Interventions reads a run's, the earliest first.
func (s *Store) Interventions(ctx context.Context, runID int64) ([]Intervention, error) {
	return collect(ctx, s, func(i *Intervention) []any { return []any{&i.Kind, &i.Name, &i.Generation} },
		`SELECT kind, name, generation FROM interventions WHERE run_id = ? ORDER BY generation, kind, name`, runID)
}

// An Outline is what any repeat of a run must have in common with it, in one generation.
type Outline struct {
	Best, Mean, StdDev, Diversity float64
	Candidates, Battles           int
	LeaderCode                    string
}

// Outline reads that of a stored generation.
func (s *Store) Outline(ctx context.Context, runID int64, generation int) (o Outline, err error) {
	err = s.db.QueryRowContext(ctx, `
		SELECT best, mean, stddev, diversity, candidates, g.battles, w.code
		FROM generations g JOIN warriors w ON w.id = g.champion_id WHERE g.run_id = ? AND g.generation = ?`, runID, generation,
	).Scan(&o.Best, &o.Mean, &o.StdDev, &o.Diversity, &o.Candidates, &o.Battles, &o.LeaderCode)
	return o, s.explain(err)
}

// WarriorsBetween reads a run's warriors whose serials are above one number and up to another.
func (s *Store) WarriorsBetween(ctx context.Context, runID, above, upTo int64) ([]Warrior, error) {
	return collect(ctx, s, (*Warrior).fields,
		selectWarriors+`WHERE run_id = ? AND serial > ? AND serial <= ? ORDER BY serial`, runID, above, upTo)
}

// Answered lists the generations that raced children of a generator.
func (s *Store) Answered(ctx context.Context, runID int64) ([]int, error) {
	return collect(ctx, s, func(generation *int) []any { return []any{generation} },
		`SELECT generation FROM answers WHERE run_id = ? ORDER BY generation`, runID)
}

// Exchange reads the generator's answer for a generation. It is nil where there was none.
func (s *Store) Exchange(ctx context.Context, runID int64, generation int) (*Exchange, error) {
	var e Exchange
	err := s.db.QueryRowContext(ctx, `SELECT request, answer, refused FROM answers WHERE run_id = ? AND generation = ?`,
		runID, generation).Scan(&e.Request, &e.Answer, &e.Refused)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return &e, s.explain(err)
}
