package runs

import (
	"context"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/sim"
)

// A Closing is the result of a run's closing step.
type Closing struct {
	Serial int64
	// Seed is the winner in place of Serial, where a seed beat the search's choice. The run may
	// no longer have a row for it.
	Seed *Birth
	// Hill is the winner's closing result, and Validation is too where there is such a set.
	Hill, Validation Exact
	Scores           []Score
	Places           Places
}

// An Exact is a rating with the outcome of each start, by seat. A sampled rating has none, and
// may have rematches.
type Exact struct {
	Rating    *fitness.Rating
	Outcomes  [][]sim.Outcome
	Rematches []fitness.Rematch
}

// StoreClosing records the champion that the closing step chose, and gives its id.
func (w *Writer) StoreClosing(ctx context.Context, closing Closing) (id int64, err error) {
	err = w.store.transact(ctx, func(t *transaction) {
		id = w.winnerID(t, closing)
		w.dropClosing(t)
		w.rescore(t, id, closing.Hill.Rating)
		w.addDetails(t, id, w.hill, closing.Hill)
		if closing.Validation.Rating != nil {
			w.addTallies(t, id, w.validation, closing.Validation.Rating)
			w.addDetails(t, id, w.validation, closing.Validation)
		}
		w.addMeasurements(t, id, true, closing.Scores)
		w.replacePlaces(t, closing.Places)
		t.exec(`UPDATE runs SET champion_id = ?, crowned = true WHERE id = ?`, id, w.runID)
	})
	return id, err
}

func (w *Writer) winnerID(t *transaction, closing Closing) int64 {
	if closing.Seed == nil {
		return w.idOf(t, closing.Serial)
	}
	const stored = `SELECT coalesce(min(id), 0) FROM warriors WHERE run_id = ? AND origin = 'seed' AND code = ?`
	if id := t.number(stored, w.runID, []byte(closing.Seed.Code)); id != 0 {
		return id
	}
	return w.addWarrior(t, 0, *closing.Seed)
}

// dropClosing forgets what an earlier closing step measured.
func (w *Writer) dropClosing(t *transaction) {
	t.exec(`DELETE FROM measurements WHERE run_id = ? AND closing`, w.runID)
	t.exec(`DELETE FROM rematches WHERE run_id = ?`, w.runID)
}

func (w *Writer) addDetails(t *transaction, warriorID int64, seats []int64, result Exact) {
	for seat, opponentID := range seats[:min(len(seats), len(result.Outcomes))] {
		letters := make([]byte, len(result.Outcomes[seat]))
		for start, outcome := range result.Outcomes[seat] {
			letters[start] = "LTW"[outcome]
		}
		t.exec(`INSERT OR REPLACE INTO outcomes VALUES (?, ?, ?)`, warriorID, opponentID, string(letters))
	}
	for _, r := range result.Rematches {
		t.exec(`INSERT INTO rematches VALUES (?, ?, ?, ?, ?, ?)`, w.runID, seats[r.Seat], r.Wins, r.Losses, r.Ties, earned(r.Tally))
	}
}

// Rematches reads those of a run's champion, by the opponent's id.
func (s *Store) Rematches(ctx context.Context, runID int64) (map[int64]fitness.Tally, error) {
	rows, err := collect(ctx, s, func(m *Matchup) []any {
		return []any{&m.OpponentID, &m.Wins, &m.Losses, &m.Ties, &m.ByFormula, &m.Earned}
	}, `SELECT opponent_id, wins, losses, ties, earned IS NOT NULL, coalesce(earned, 0) FROM rematches WHERE run_id = ?`, runID)
	rematches := map[int64]fitness.Tally{}
	for _, row := range rows {
		rematches[row.OpponentID] = row.Tally
	}
	return rematches, err
}
