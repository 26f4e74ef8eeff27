package runs

import (
	"context"
	"database/sql"

	"github.com/evolve/evolve/fitness"
)

// Places are where a run's champion comes. One whose Of is 0 is not known.
type Places struct {
	Hill, Validation fitness.Placing
}

// replacePlaces stores the places of the champion as it now is.
func (w *Writer) replacePlaces(t *transaction, places Places) {
	t.exec(`DELETE FROM places WHERE run_id = ?`, w.runID)
	for role, placing := range map[Role]fitness.Placing{OnHill: places.Hill, Validation: places.Validation} {
		var best, worst any
		if placing.PlaceRange != nil {
			best, worst = placing.PlaceRange[0], placing.PlaceRange[1]
		}
		if placing.Of > 0 {
			t.exec(`INSERT INTO places VALUES (?, ?, ?, ?, ?, ?, ?)`,
				w.runID, role, placing.Place, placing.Of, best, worst, placing.ObjectiveScore)
		}
	}
}

func (s *Store) places(ctx context.Context, runID int64) (places Places, err error) {
	type row struct {
		fitness.Placing
		role        Role
		best, worst sql.Null[int]
	}
	rows, err := collect(ctx, s, func(r *row) []any { return []any{&r.role, &r.Place, &r.Of, &r.best, &r.worst, &r.ObjectiveScore} },
		`SELECT role, place, out_of, best_place, worst_place, objective_score FROM places WHERE run_id = ?`, runID)
	for _, r := range rows {
		if r.best.Valid {
			r.PlaceRange = &[2]int{r.best.V, r.worst.V}
		}
		if r.role == Validation {
			places.Validation = r.Placing
		} else {
			places.Hill = r.Placing
		}
	}
	return places, err
}
