package runs

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/evolve/evolve/fitness"
)

// Status is how a run stands. One that was killed stays Running.
type Status string

// The statuses.
const (
	Running  Status = "running"
	Stopped  Status = "stopped"
	Finished Status = "finished"
)

// A Role is why a run keeps a warrior that it did not breed as a candidate.
type Role string

// The roles of opponents, then those of seeds.
const (
	OnHill     Role = "hill"
	Validation Role = "validation"
	Champion   Role = "champion" // joined a moving hill
	Start      Role = "start"
	Fragment   Role = "fragment"
	Sparring   Role = "sparring"
)

// A Run is a row of the table runs.
type Run struct {
	ID     int64
	Rules  string
	Seed   int64
	Config string
	Status Status
	// ChampionID is 0 before generation 0. The champion is provisional until Crowned.
	ChampionID int64
	Crowned    bool
	// Label is a name that the user gave it, if any.
	Label string
}

// An Entrant is an opponent or a seed.
type Entrant struct {
	ID                 int64
	Name, Source, Code string
	Role               Role
	Weight             float64
	// Retired says that it has left a moving hill.
	Retired bool
	// Group is the subfolder that an opponent came from, if any.
	Group string
}

// Inputs are all that a run read from files.
type Inputs struct {
	Files     map[string][]byte
	Opponents []Entrant
	Seeds     []Entrant
}

// A Checkpoint is what a run needs to go on after its last generation.
type Checkpoint struct {
	Counters string
	Search   []byte
}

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
	// Serial counts from 1 within its run.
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

// Run reads a run, or the newest for id 0.
func (s *Store) Run(ctx context.Context, id int64) (Run, error) {
	var run Run
	err := s.db.QueryRowContext(ctx, `
		SELECT id, rules, seed, config, status, coalesce(champion_id, 0), crowned, label
		FROM runs WHERE ?1 IN (0, id) ORDER BY id DESC LIMIT 1`, id,
	).Scan(&run.ID, &run.Rules, &run.Seed, &run.Config, &run.Status, &run.ChampionID, &run.Crowned, &run.Label)
	switch {
	case !errors.Is(err, sql.ErrNoRows):
	case id == 0:
		err = errors.New("the database holds no runs")
	default:
		err = fmt.Errorf("there is no run %d", id)
	}
	return run, s.explain(err)
}

// Inputs reads what a run read from files, its sparring partners, and the champions
// that joined its hill.
func (s *Store) Inputs(ctx context.Context, runID int64) (inputs Inputs, err error) {
	entrant := func(e *Entrant) []any {
		return []any{&e.ID, &e.Name, &e.Source, &e.Code, &e.Role, &e.Weight, &e.Retired, &e.Group}
	}
	inputs.Opponents, err = collect(ctx, s, entrant, `
		SELECT id, name, source, code, role, weight, retired IS NOT NULL, group_name FROM opponents WHERE run_id = ? ORDER BY id`, runID)
	if err != nil {
		return inputs, err
	}
	inputs.Seeds, err = collect(ctx, s, entrant, `
		SELECT id, name, source, code, role, weight, false, '' FROM seeds WHERE run_id = ? ORDER BY id`, runID)
	if err != nil {
		return inputs, err
	}
	files, err := collect(ctx, s, func(file *[2]string) []any { return []any{&file[0], &file[1]} },
		`SELECT path, content FROM files WHERE run_id = ?`, runID)
	inputs.Files = map[string][]byte{}
	for _, file := range files {
		inputs.Files[file[0]] = []byte(file[1])
	}
	return inputs, err
}

// Checkpoint reads a run's checkpoint, which is empty before generation 0.
func (s *Store) Checkpoint(ctx context.Context, runID int64) (Checkpoint, error) {
	var checkpoint Checkpoint
	err := s.db.QueryRowContext(ctx, `SELECT counters, search FROM checkpoints WHERE run_id = ?`, runID).
		Scan(&checkpoint.Counters, &checkpoint.Search)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return checkpoint, s.explain(err)
}

const warriorColumns = `w.id, w.run_id, w.generation, w.origin, w.source, w.code, w.score, w.points, w.battles, w.exact,
	w.serial, coalesce(w.genome, ''), coalesce(w.seed_name, '')`

func (w *Warrior) fields() []any {
	return []any{
		&w.ID, &w.RunID, &w.Generation, &w.Origin, &w.Source, &w.Code, &w.Score, &w.Points, &w.Battles, &w.Exact,
		&w.Serial, &w.Genome, &w.SeedName,
	}
}

// Warrior reads one warrior.
func (s *Store) Warrior(ctx context.Context, id int64) (Warrior, error) {
	var warrior Warrior
	err := s.db.QueryRowContext(ctx, `SELECT `+warriorColumns+` FROM warriors w WHERE id = ?`, id).Scan(warrior.fields()...)
	if errors.Is(err, sql.ErrNoRows) {
		err = fmt.Errorf("there is no warrior %d", id)
	}
	return warrior, s.explain(err)
}

// WarriorBySerial reads a run's warrior by its serial.
func (s *Store) WarriorBySerial(ctx context.Context, runID, serial int64) (warrior Warrior, err error) {
	err = s.db.QueryRowContext(ctx, `SELECT `+warriorColumns+` FROM warriors w WHERE run_id = ? AND serial = ?`, runID, serial).Scan(warrior.fields()...)
	return warrior, s.explain(err)
}

// DescendsFromSeed reports whether a warrior or any of its ancestors is a seed.
func (s *Store) DescendsFromSeed(ctx context.Context, id int64) (descends bool, err error) {
	err = s.db.QueryRowContext(ctx, `
		WITH RECURSIVE ancestors (id) AS (SELECT ? UNION SELECT parent_id FROM ancestors JOIN parents ON child_id = id)
		SELECT EXISTS (SELECT 1 FROM ancestors JOIN warriors USING (id) WHERE origin = 'seed')`, id).Scan(&descends)
	return descends, s.explain(err)
}

// Best lists a run's best warriors that differ: the champion, then the elites of
// the archive by score, then the rest of the hall of fame.
func (s *Store) Best(ctx context.Context, runID int64) ([]Warrior, error) {
	return collect(ctx, s, (*Warrior).fields, `
		SELECT `+warriorColumns+` FROM warriors w JOIN (
			SELECT champion_id AS id, 0 AS tier FROM runs WHERE id = ?1
			UNION ALL SELECT warrior_id, 1 FROM elites WHERE run_id = ?1
			UNION ALL SELECT warrior_id, 2 FROM famous WHERE run_id = ?1
		) USING (id) GROUP BY w.code ORDER BY min(tier), w.score DESC, w.id`, runID)
}

// Matchups reads a warrior's results, in the order of its opponents.
func (s *Store) Matchups(ctx context.Context, warriorID int64) ([]Matchup, error) {
	return collect(ctx, s, func(m *Matchup) []any {
		return []any{&m.OpponentID, &m.Opponent, &m.Role, &m.Wins, &m.Losses, &m.Ties, &m.Group}
	}, `
		SELECT opponent_id, opponent, role, wins, losses, ties, group_name FROM matchups WHERE warrior_id = ? ORDER BY opponent_id`, warriorID)
}

// collect scans each row of a query into the fields of a new T.
func collect[T any](ctx context.Context, s *Store, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := s.db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, s.explain(err)
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		var row T
		if err := rows.Scan(fields(&row)...); err != nil {
			return nil, s.explain(err)
		}
		all = append(all, row)
	}
	return all, s.explain(rows.Err())
}
