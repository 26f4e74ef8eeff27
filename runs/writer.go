package runs

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/evolve/evolve/fitness"
)

// A Writer is the one process that may change a run. After an error it is only
// good for closing.
type Writer struct {
	store *Store
	lock  lock
	runID int64

	// The ids of the opponents, in the order of their seats.
	hill, validation []int64
	// What was last stored as the hall of fame and the archive.
	hall   []int64
	elites []NicheHolder
}

// Create stores a new run, of which it reads Rules, Seed, Config, Label and Version.
func (s *Store) Create(ctx context.Context, run Run, inputs Inputs) (*Writer, error) {
	w := &Writer{store: s}
	err := s.transact(ctx, func(t *transaction) {
		w.runID = t.exec(`INSERT INTO runs (rules, seed, config, status, label, version) VALUES (?, ?, ?, ?, ?, ?)`,
			run.Rules, run.Seed, run.Config, Running, run.Label, run.Version)
		t.storeSettings(w.runID, run.Config)
		for _, path := range slices.Sorted(maps.Keys(inputs.Files)) {
			t.exec(`INSERT INTO files VALUES (?, ?, ?)`, w.runID, path, string(inputs.Files[path]))
		}
		for _, opponent := range inputs.Opponents {
			w.addOpponent(t, opponent, 0)
		}
		w.addSeeds(t, inputs.Seeds)
		// Locked before the commit, the run is never seen without its writer.
		if t.err == nil {
			w.lock, t.err = s.lock(ctx, runLock(w.runID), false)
		}
	})
	if err != nil {
		if w.lock.file != nil {
			w.Close()
		}
		return nil, err
	}
	return w, nil
}

// Claim makes the caller a run's writer, or fails with [ErrBusy].
func (s *Store) Claim(ctx context.Context, runID int64) (*Writer, error) {
	held, err := s.lock(ctx, runLock(runID), false)
	if err != nil {
		return nil, s.explain(fmt.Errorf("run %d: %w", runID, err))
	}
	w := &Writer{store: s, lock: held, runID: runID}
	inputs, err := s.Inputs(ctx, runID)
	if err != nil {
		w.Close()
		return nil, err
	}
	for _, opponent := range inputs.Opponents {
		if !opponent.Retired {
			w.seat(opponent.ID, opponent.Role)
		}
	}
	return w, nil
}

// RunID is the run that w writes.
func (w *Writer) RunID() int64 { return w.runID }

// Close lets another process write the run.
func (w *Writer) Close() { w.lock.release() }

// SetStatus records how the run stands.
// It does so even once ctx is done, unless it would have to wait.
func (w *Writer) SetStatus(ctx context.Context, status Status) error {
	return w.store.transactAnyway(ctx, func(t *transaction) {
		t.exec(`UPDATE runs SET status = ? WHERE id = ?`, status, w.runID)
	})
}

// Resume marks the run as running again, under a config with new stops.
func (w *Writer) Resume(ctx context.Context, config string) error {
	return w.store.transact(ctx, func(t *transaction) {
		t.exec(`UPDATE runs SET status = ?, config = ? WHERE id = ?`, Running, config, w.runID)
		t.storeSettings(w.runID, config)
	})
}

func (w *Writer) addSeeds(t *transaction, seeds []Entrant) {
	for _, seed := range seeds {
		t.exec(`INSERT INTO seeds (run_id, name, source, role, weight, code, rank_weight) VALUES (?, ?, ?, ?, ?, ?, ?)`,
			w.runID, seed.Name, seed.Source, seed.Role, seed.Weight, []byte(seed.Code), seed.RankWeight)
	}
}

func (w *Writer) addOpponent(t *transaction, opponent Entrant, generation int) {
	id := t.exec(`
		INSERT INTO opponents (
			run_id, name, source, weight, role, generation, code, group_name, rank_weight, rank_score, rank_reach)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
		w.runID, opponent.Name, opponent.Source, opponent.Weight, opponent.Role, generation,
		[]byte(opponent.Code), opponent.Group, opponent.RankWeight, opponent.RankScore, opponent.RankReach)
	w.seat(id, opponent.Role)
}

func (w *Writer) seat(opponentID int64, role Role) {
	if role == Validation {
		w.validation = append(w.validation, opponentID)
	} else {
		w.hill = append(w.hill, opponentID)
	}
}

func (w *Writer) idOf(t *transaction, serial int64) int64 {
	return t.number(`SELECT id FROM warriors WHERE run_id = ? AND serial = ?`, w.runID, serial)
}

// rescore replaces a warrior's score and its tallies on the hill.
func (w *Writer) rescore(t *transaction, id int64, rating *fitness.Rating) {
	t.exec(`UPDATE warriors SET score = ?, points = ?, battles = ?, exact = ? WHERE id = ?`,
		rating.Score, rating.Points, rating.Battles, rating.Exact, id)
	t.exec(`DELETE FROM tallies
		WHERE warrior_id = ? AND (SELECT role FROM opponents WHERE id = opponent_id) != 'validation'`, id)
	w.addTallies(t, id, w.hill, rating)
}

// addTallies stores the matchups that a rating has played. It inserts many rows with each
// statement, since a call into SQLite costs more than a row does.
func (w *Writer) addTallies(t *transaction, warriorID int64, seats []int64, rating *fitness.Rating) {
	const rowsAtOnce, columns = 100, 6
	if rating.Matchups == nil || t.err != nil {
		return
	} else if len(rating.Matchups) < len(seats) {
		t.err = errors.New("a rating does not fit the run's hill")
		return
	}
	var values []any
	for seat, opponentID := range seats {
		if tally := rating.Matchups[seat]; tally.Battles() > 0 {
			values = append(values, warriorID, opponentID, tally.Wins, tally.Losses, tally.Ties, earned(tally.Tally))
		}
	}
	for args := range slices.Chunk(values, rowsAtOnce*columns) {
		furtherRows := strings.Repeat(`, (?, ?, ?, ?, ?, ?)`, len(args)/columns-1)
		t.exec(`INSERT OR REPLACE INTO tallies VALUES (?, ?, ?, ?, ?, ?)`+furtherRows, args...)
	}
}

func earned(tally fitness.Tally) sql.Null[int64] {
	return sql.Null[int64]{V: int64(tally.Earned), Valid: tally.ByFormula}
}
