package runs

import (
	"context"

	"github.com/evolve/evolve/fitness"
)

// A Score is a warrior's score on the hill or on the validation set, with what it rests on.
type Score struct {
	Role  Role
	Value float64
	// Battles is 0 where an earlier release did not record them.
	Battles int
	Exact   bool
	// Reach is half the width of the 95% interval over starts, and OpponentsReach of that over
	// opponents. Each is nil where there is none.
	Reach, OpponentsReach *float64
}

// NewScore sums up a rating. A hill is what was trained on, and no sample of other opponents, so
// only a validation set has an interval over them.
func NewScore(role Role, hill *fitness.Hill, rating *fitness.Rating) Score {
	score := Score{Role: role, Value: rating.Score, Battles: rating.Battles, Exact: rating.Exact, Reach: new(hill.Interval(rating))}
	if reach, known := hill.OpponentsInterval(rating); known && role == Validation {
		score.OpponentsReach = &reach
	}
	return score
}

// A Measurement is a row of the table measurements.
type Measurement struct {
	Score
	Generation int
	WarriorID  int64
	Closing    bool
}

// Latest are a run's last measurements. Each is nil where there is none.
type Latest struct{ Hill, Validation *Measurement }

// Gap is how far the validation score lies above that of the same warrior on the hill, or nil.
func (l Latest) Gap() *float64 {
	if l.Hill == nil || l.Validation == nil || l.Hill.WarriorID != l.Validation.WarriorID {
		return nil
	}
	return new(l.Validation.Value - l.Hill.Value)
}

// addMeasurements needs the generation to be stored.
func (w *Writer) addMeasurements(t *transaction, warriorID int64, closing bool, scores []Score) {
	for _, s := range scores {
		t.exec(`INSERT INTO measurements
			SELECT run_id, max(generation), ?, ?, ?, sum(battles), ?, ?, ?, ?, ? FROM generations WHERE run_id = ?`,
			closing, s.Role, warriorID, s.Value, s.Battles, s.Exact, s.Reach, s.OpponentsReach, w.runID)
	}
}

const measurementColumns = `generation, closing, role, warrior_id, score, coalesce(battles, 0), exact, reach, opponents_reach`

func (m *Measurement) fields() []any {
	return []any{&m.Generation, &m.Closing, &m.Role, &m.WarriorID, &m.Value, &m.Battles, &m.Exact, &m.Reach, &m.OpponentsReach}
}

// Measurements reads at most so many of a run's measurements in one role: the last in each of as
// many spans of generations. Those of a closed run end on its closing score.
func (s *Store) Measurements(ctx context.Context, runID int64, role Role, points int) ([]Measurement, error) {
	return collect(ctx, s, (*Measurement).fields, `
		SELECT `+measurementColumns+` FROM (
			SELECT *, max(2 * generation + closing)
			FROM measurements, (SELECT max(generation) AS last FROM generations WHERE run_id = ?1)
			WHERE run_id = ?1 AND role = ?2 GROUP BY generation / (last / ?3 + 1)
		) ORDER BY generation`, runID, role, points)
}

func (s *Store) latest(ctx context.Context, runID int64) (latest Latest, err error) {
	// Beside max(), SQLite takes a bare column from the row that holds the maximum.
	rows, err := collect(ctx, s, (*Measurement).fields, `
		SELECT `+measurementColumns+` FROM (
			SELECT *, max(2 * generation + closing) FROM measurements WHERE run_id = ? GROUP BY role)`, runID)
	for _, row := range rows {
		if row.Role == Validation {
			latest.Validation = &row
		} else {
			latest.Hill = &row
		}
	}
	return latest, err
}
