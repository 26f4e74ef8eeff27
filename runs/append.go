package runs

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"

	"github.com/evolve/evolve/fitness"
)

// Append stores a generation of the run.
// It does so even once ctx is done, unless it would have to wait.
func (w *Writer) Append(ctx context.Context, record Record) error {
	return w.store.transactAnyway(ctx, func(t *transaction) {
		if record.Swap != nil {
			w.swapHill(t, record.Swap, record.Generation)
		}
		w.addSeeds(t, record.Partners)
		if move := record.Move; move != nil {
			if move.Vacated >= 0 {
				t.exec(`UPDATE opponents SET retired = ? WHERE id = ?`, record.Generation, w.hill[move.Vacated])
				w.hill = slices.Delete(w.hill, move.Vacated, move.Vacated+1)
			}
			w.addOpponent(t, move.Joined, record.Generation)
		}
		for _, child := range record.Born {
			w.addWarrior(t, record.Generation, child)
		}
		for _, individual := range record.Rescored {
			w.rescore(t, w.idOf(t, individual.Serial), individual.Rating)
		}
		for _, reject := range record.Rejects {
			w.addReject(t, record.Generation, reject)
		}
		if e := record.Exchange; e != nil {
			t.exec(`INSERT INTO answers VALUES (?, ?, ?, ?, ?)`, w.runID, record.Generation, e.Request, e.Answer, e.Refused)
		}
		w.addStatistics(t, record)
		w.addInterventions(t, record)
		w.replaceRankings(t, record)
		w.replacePlaces(t, record.Places)
		w.dropExtinct(t, record.Dropped, record.Living)
		t.exec(`INSERT INTO checkpoints VALUES (?, ?, ?)
			ON CONFLICT DO UPDATE SET counters = excluded.counters, search = excluded.search`,
			w.runID, record.Checkpoint.Counters, record.Checkpoint.Search)
	})
}

func (w *Writer) addWarrior(t *transaction, generation int, child Birth) (id int64) {
	listed, _ := json.Marshal(append([]string{}, child.Opcodes...)) // strings always marshal
	var design, parts any
	if child.Genome != "" {
		design = []byte(child.Genome)
	}
	if len(child.Parts) > 0 {
		encoded, _ := json.Marshal(child.Parts) // and so do these
		parts = string(encoded)
	}
	rating := child.Rating
	id = t.exec(`
		INSERT INTO warriors (
			run_id, serial, generation, island, origin, score, points, battles, exact,
			source, opcodes, code, genome, parts, seed_name)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,
			CASE ?5 WHEN 'seed' THEN
				(SELECT name FROM seeds WHERE run_id = ?1 AND role = 'start' AND code = ?12 ORDER BY id) END)`,
		w.runID, child.Serial, generation, sql.Null[int]{V: child.Island, Valid: child.Island >= 0}, child.Origin,
		rating.Score, rating.Points, rating.Battles, rating.Exact,
		child.Source, string(listed), []byte(child.Code), design, parts)
	for mate, parent := range child.Parents {
		t.exec(`INSERT INTO parents VALUES (?, (SELECT id FROM warriors WHERE run_id = ? AND serial = ?), ?, ?)`,
			id, w.runID, parent, child.Origin, mate)
	}
	w.addTallies(t, id, w.hill, rating)
	return id
}

func (w *Writer) addReject(t *transaction, generation int, reject Reject) {
	var parent, score any
	if len(reject.Parents) > 0 {
		parent = reject.Parents[0]
	}
	if reject.Rating != nil {
		score = reject.Rating.Score
	}
	t.exec(`INSERT INTO rejects
		VALUES (?1, ?2, ?3, (SELECT id FROM warriors WHERE run_id = ?1 AND serial = ?4), ?5, ?6, ?7, ?8)`,
		w.runID, generation, reject.Origin, parent, reject.Fate, reject.Battles, score, reject.Source)
}

func (w *Writer) addStatistics(t *transaction, record Record) {
	champion := w.idOf(t, record.Hall[0])
	var validation any
	if record.Validation != nil {
		validation = record.Validation.Score
		w.addTallies(t, champion, w.validation, record.Validation)
	}
	t.exec(`INSERT INTO generations VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		w.runID, record.Generation, record.Best, record.Mean, record.StdDev, record.Diversity,
		record.Candidates, record.Battles, champion, validation, record.Took.Seconds(), record.SampleBattles)
	w.dropClosing(t)
	w.addMeasurements(t, champion, false, record.Scores)
	for _, operator := range record.Operators {
		t.exec(`INSERT INTO operators VALUES (?, ?, ?, ?, ?, ?, ?, ?)`, w.runID, record.Generation,
			operator.Name, operator.Rate, operator.Candidates, operator.Battles, operator.Survivors, operator.Improvements)
	}
	t.exec(`UPDATE runs SET champion_id = ?, crowned = false WHERE id = ?`, champion, w.runID)
}

// replaceRankings stores the hall of fame and the archive, where they changed.
func (w *Writer) replaceRankings(t *transaction, record Record) {
	const idOfSerial = `(SELECT id FROM warriors WHERE run_id = ?1 AND serial = ?2)`
	if hall := record.Hall; !slices.Equal(hall, w.hall) {
		for i, serial := range hall {
			t.exec(`INSERT OR REPLACE INTO famous VALUES (?1, ?3, `+idOfSerial+`)`, w.runID, serial, i+1)
		}
		t.exec(`DELETE FROM famous WHERE run_id = ? AND place > ?`, w.runID, len(hall))
		w.hall = hall
	}
	for _, elite := range record.Elites {
		if !slices.Contains(w.elites, elite) {
			axes := fitness.NicheAxes(elite.Niche)
			t.exec(`INSERT OR REPLACE INTO elites VALUES (?1, ?3, ?4, ?5, `+idOfSerial+`)`,
				w.runID, elite.Serial, axes[0], axes[1], axes[2])
		}
	}
	w.elites = record.Elites
}
