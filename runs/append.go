package runs

import (
	"context"
	"database/sql"
	"encoding/json"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/search"
	"github.com/evolve/evolve/sim"
)

// A Record is one generation, with all that must be stored in the same transaction.
type Record struct {
	search.Generation
	Checkpoint Checkpoint
	Took       time.Duration
	// Validation is the champion's card on the validation set, if it was measured.
	Validation *fitness.Card
	// Move is how the hill changed. The generation's cards are on the new hill.
	Move *Move
	// Partners are the sparring partners, in generation 0.
	Partners []Entrant
	// Exchange is the generator's answer whose children raced in this generation, if any.
	Exchange *Exchange
	// DropExtinct deletes the dead, but for champions and the ancestors of any that stay.
	DropExtinct bool
}

// An Exchange is a request to a generator and its answer, each a line of JSON.
type Exchange struct {
	Request, Answer string
	// Refused counts the children that were passed over.
	Refused int
}

// A Move is a champion joining the hill, in the last seat.
type Move struct {
	Joined Entrant
	// Vacated is the seat of the opponent that left to make room, or -1.
	Vacated int
}

// Statistics describe a generation in terms of score.
type Statistics struct {
	Best, Mean, StdDev float64
}

// Statistics sums a generation up.
func (r Record) Statistics() (statistics Statistics) {
	scores := make([]float64, len(r.Population))
	for i, member := range r.Population {
		scores[i] = member.Card.Score
	}
	if len(scores) > 0 {
		statistics.Mean = stat.Mean(scores, nil)
	}
	if len(scores) > 1 {
		statistics.StdDev = stat.PopStdDev(scores, nil)
	}
	for _, famous := range r.Hall {
		// A score on a smaller sample than the champion's may be luck.
		if famous.Card.Battles >= r.Hall[0].Card.Battles {
			statistics.Best = max(statistics.Best, famous.Card.Score)
		}
	}
	return statistics
}

// Append stores a generation of the run, which plays that game.
func (w *Writer) Append(ctx context.Context, game sim.Game, record Record) error {
	return w.store.transact(ctx, func(t *transaction) {
		w.addSeeds(t, record.Partners)
		if move := record.Move; move != nil {
			if move.Vacated >= 0 {
				t.exec(`UPDATE opponents SET retired = ? WHERE id = ?`, record.Number, w.hill[move.Vacated])
				w.hill = slices.Delete(w.hill, move.Vacated, move.Vacated+1)
			}
			w.addOpponent(t, move.Joined, record.Number)
		}
		for _, child := range record.Born {
			w.addWarrior(t, game, record.Number, child)
		}
		for _, individual := range record.Rescored {
			w.rescore(t, w.idOf(t, individual.Serial), individual.Card)
		}
		for _, reject := range record.Rejects {
			w.addReject(t, game, record.Number, reject)
		}
		if e := record.Exchange; e != nil {
			t.exec(`INSERT INTO answers VALUES (?, ?, ?, ?, ?)`, w.runID, record.Number, e.Request, e.Answer, e.Refused)
		}
		w.addStatistics(t, record)
		w.replaceRankings(t, record.Generation)
		if record.DropExtinct {
			w.dropExtinct(t, record.Died, record.Living)
		}
		t.exec(`INSERT INTO checkpoints VALUES (?, ?, ?)
			ON CONFLICT DO UPDATE SET counters = excluded.counters, search = excluded.search`,
			w.runID, record.Checkpoint.Counters, record.Checkpoint.Search)
	})
}

func (w *Writer) addWarrior(t *transaction, game sim.Game, generation int, child *search.Individual) {
	listed, _ := json.Marshal(append([]string{}, game.Opcodes(genome.Program(child.Warrior))...)) // strings always marshal
	var design any
	if d, ok := child.Warrior.(genome.Design); ok {
		design = []byte(d.Genome())
	}
	card := child.Card
	id := t.exec(`
		INSERT INTO warriors (
			run_id, serial, generation, island, origin, score, points, battles, exact,
			source, opcodes, code, genome, seed_name)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,
			CASE ?5 WHEN 'seed' THEN
				(SELECT name FROM seeds WHERE run_id = ?1 AND role = 'start' AND code = ?12 ORDER BY id) END)`,
		w.runID, child.Serial, generation, sql.Null[int]{V: child.Island, Valid: child.Island >= 0}, child.Operator,
		card.Score, card.Points, card.Battles, card.Exact,
		game.Print(genome.Program(child.Warrior), sim.Header{}), string(listed), []byte(child.Warrior.Code()), design)
	for mate, parent := range child.Parents {
		t.exec(`INSERT INTO parents VALUES (?, (SELECT id FROM warriors WHERE run_id = ? AND serial = ?), ?, ?)`,
			id, w.runID, parent, child.Operator, mate)
	}
	w.addTallies(t, id, w.hill, card)
}

func (w *Writer) addReject(t *transaction, game sim.Game, generation int, reject search.Reject) {
	var parent, score any
	if len(reject.Parents) > 0 {
		parent = reject.Parents[0]
	}
	if reject.Card != nil {
		score = reject.Card.Score
	}
	source := game.Print(genome.Program(reject.Warrior), sim.Header{})
	t.exec(`INSERT INTO rejects
		VALUES (?1, ?2, ?3, (SELECT id FROM warriors WHERE run_id = ?1 AND serial = ?4), ?5, ?6, ?7, ?8)`,
		w.runID, generation, reject.Operator, parent, reject.Fate.String(), reject.Battles, score, source)
}

func (w *Writer) addStatistics(t *transaction, record Record) {
	champion := w.idOf(t, record.Hall[0].Serial)
	var validation any
	if record.Validation != nil {
		validation = record.Validation.Score
		w.addTallies(t, champion, w.validation, record.Validation)
	}
	statistics := record.Statistics()
	t.exec(`INSERT INTO generations VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		w.runID, record.Number, statistics.Best, statistics.Mean, statistics.StdDev, record.Diversity,
		record.Candidates, record.Battles, champion, validation, record.Took.Seconds())
	for _, operator := range record.Operators {
		t.exec(`INSERT INTO operators VALUES (?, ?, ?, ?, ?, ?, ?, ?)`, w.runID, record.Number,
			operator.Name, operator.Rate, operator.Candidates, operator.Battles, operator.Survivors, operator.Improvements)
	}
	t.exec(`UPDATE runs SET champion_id = ?, crowned = false WHERE id = ?`, champion, w.runID)
}

// replaceRankings stores the hall of fame and the archive, where they changed.
func (w *Writer) replaceRankings(t *transaction, generation search.Generation) {
	const idOfSerial = `(SELECT id FROM warriors WHERE run_id = ?1 AND serial = ?2)`
	if hall := serialsOf(generation.Hall); !slices.Equal(hall, w.hall) {
		for i, serial := range hall {
			t.exec(`INSERT OR REPLACE INTO famous VALUES (?1, ?3, `+idOfSerial+`)`, w.runID, serial, i+1)
		}
		t.exec(`DELETE FROM famous WHERE run_id = ? AND place > ?`, w.runID, len(hall))
		w.hall = hall
	}
	for _, elite := range generation.Elites {
		if !slices.Contains(w.elites, elite.Serial) {
			axes := fitness.NicheAxes(elite.Niche)
			t.exec(`INSERT OR REPLACE INTO elites VALUES (?1, ?3, ?4, ?5, `+idOfSerial+`)`,
				w.runID, elite.Serial, axes[0], axes[1], axes[2])
		}
	}
	w.elites = serialsOf(generation.Elites)
}
