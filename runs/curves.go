package runs

import (
	"context"
	"encoding/json"
	"slices"
)

// NextBudget is the first of the learning curves' budgets that is above so many battles. The
// view learning_curves has the same ones.
func NextBudget(battles int64) int64 {
	for power := int64(1); ; power *= 10 {
		for _, step := range [...]int64{10, 15, 20, 25, 30, 40, 50, 60, 80} {
			if step*power > battles {
				return step * power
			}
		}
	}
}

// A CurvePoint is a group's score after so many battles of search, on the hill or on the validation set.
type CurvePoint struct {
	Role   Role  `json:"role"`
	Budget int64 `json:"budget"`
	Estimate
	// Runs has the score of each of the group's runs.
	Runs []RunPoint `json:"-"`
}

// A RunPoint is a row of the view learning_curves.
type RunPoint struct {
	Label       string
	RunID, Seed int64
	Budget      int64
	Score
}

// curves gives the points at the budgets for which all of the runs have a score: the hill's, then
// the validation set's.
func (s *Store) curves(ctx context.Context, runIDs []int64) ([]CurvePoint, error) {
	listed, _ := json.Marshal(runIDs) // numbers always marshal
	rows, err := collect(ctx, s, func(p *RunPoint) []any {
		return []any{&p.Label, &p.RunID, &p.Seed, &p.Role, &p.Budget, &p.Value, &p.Battles, &p.Exact, &p.Reach}
	}, `
		SELECT label, run_id, seed, role, budget, score, coalesce(battles, 0), exact, reach FROM learning_curves
		WHERE run_id IN (SELECT value FROM json_each(?)) ORDER BY role, budget, run_id`, string(listed))
	points := []CurvePoint{}
	for _, row := range rows {
		if last := len(points) - 1; last < 0 || points[last].Role != row.Role || points[last].Budget != row.Budget {
			points = append(points, CurvePoint{Role: row.Role, Budget: row.Budget})
		}
		last := &points[len(points)-1]
		last.Runs = append(last.Runs, row)
	}
	points = slices.DeleteFunc(points, func(p CurvePoint) bool { return len(p.Runs) < len(runIDs) })
	for i := range points {
		points[i].Estimate = meanOf(measure(points[i].Runs, func(p RunPoint) float64 { return p.Value }))
	}
	return points, err
}
