package runs

import (
	"context"
	"database/sql"
	"errors"

	"github.com/evolve/evolve/fitness"
)

// A Warrior is a row of the table warriors.
type Warrior struct {
	ID, RunID    int64
	Generation   int
	Origin       string
	Source, Code string
	Score        float64
	Points       int
	Battles      int
	Exact        bool
	// Serial counts from 1 within its run. It is negative for a seed that only the closing step stored.
	Serial int64
	// Genome is empty unless it is a design, and SeedName unless it is a seed.
	Genome, SeedName string
}

// A Matchup is a row of the view matchups.
type Matchup struct {
	OpponentID int64
	Opponent   string
	Role       Role
	fitness.Tally
	// Group is the subfolder that the opponent came from, if any.
	Group string
}

const warriorColumns = `w.id, w.run_id, w.generation, w.origin, w.source, w.code, w.score, w.points, w.battles, w.exact,
	w.serial, coalesce(w.genome, ''), coalesce(w.seed_name, '')`

const selectWarriors = `SELECT ` + warriorColumns + ` FROM warriors w `

func (w *Warrior) fields() []any {
	return []any{
		&w.ID, &w.RunID, &w.Generation, &w.Origin, &w.Source, &w.Code, &w.Score, &w.Points, &w.Battles, &w.Exact,
		&w.Serial, &w.Genome, &w.SeedName,
	}
}

// Warrior reads one warrior.
func (s *Store) Warrior(ctx context.Context, id int64) (Warrior, error) {
	var warrior Warrior
	err := s.db.QueryRowContext(ctx, selectWarriors+`WHERE id = ?`, id).Scan(warrior.fields()...)
	if errors.Is(err, sql.ErrNoRows) {
		err = s.whyNoWarrior(ctx, id)
	}
	return warrior, s.explain(err)
}

// WarriorBySerial reads a run's warrior by its serial.
func (s *Store) WarriorBySerial(ctx context.Context, runID, serial int64) (warrior Warrior, err error) {
	row := s.db.QueryRowContext(ctx, selectWarriors+`WHERE run_id = ? AND serial = ?`, runID, serial)
	err = row.Scan(warrior.fields()...)
	return warrior, s.explain(err)
}

// DescendsFromSeed reports whether a warrior or any of its ancestors is a seed.
func (s *Store) DescendsFromSeed(ctx context.Context, id int64) (descends bool, err error) {
	err = s.db.QueryRowContext(ctx, `
		WITH RECURSIVE ancestors (id) AS (SELECT ? UNION SELECT parent_id FROM ancestors JOIN parents ON child_id = id)
		SELECT EXISTS (SELECT 1 FROM ancestors JOIN warriors USING (id) WHERE origin = 'seed')`, id).Scan(&descends)
	return descends, s.explain(err)
}

// Best lists a run's good warriors, each code once: the champion, then by score the hall of fame,
// the best elites, and the best of each of the best islands. It takes at least so many of the last two.
func (s *Store) Best(ctx context.Context, runID int64, least int) ([]Warrior, error) {
	const elites, islands = 48, 64
	// Beside max(), SQLite takes a bare column from the row that holds the maximum.
	return collect(ctx, s, (*Warrior).fields, `
		SELECT `+warriorColumns+` FROM warriors w JOIN (
			SELECT champion_id AS id, 0 AS tier FROM runs WHERE id = ?1
			UNION ALL SELECT warrior_id, 1 FROM famous WHERE run_id = ?1
			UNION ALL SELECT id, 1 FROM (
				SELECT id FROM elites e JOIN warriors ON id = warrior_id WHERE e.run_id = ?1 ORDER BY score DESC, id LIMIT ?2)
			UNION ALL SELECT id, 1 FROM (
				SELECT id, max(score) AS best FROM warriors WHERE run_id = ?1 GROUP BY island ORDER BY best DESC, id LIMIT ?3)
		) USING (id) GROUP BY w.code ORDER BY min(tier), w.score DESC, w.id`, runID, max(elites, least), max(islands, least))
}

// Matchups reads a warrior's results, in the order of its opponents.
func (s *Store) Matchups(ctx context.Context, warriorID int64) ([]Matchup, error) {
	return collect(ctx, s, func(m *Matchup) []any {
		return []any{&m.OpponentID, &m.Opponent, &m.Role, &m.Wins, &m.Losses, &m.Ties, &m.Group, &m.ByFormula, &m.Earned}
	}, `
		SELECT opponent_id, opponent, role, wins, losses, ties, group_name, earned IS NOT NULL, coalesce(earned, 0)
		FROM matchups WHERE warrior_id = ? ORDER BY opponent_id`, warriorID)
}
