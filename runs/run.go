package runs

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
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
	// ChampionID is 0 before generation 0. The champion is provisional until the closing step has Closed the run.
	ChampionID int64
	Closed     bool
	// Label is a name that the user gave it, if any.
	Label string
	// Version is that of the program that started it. Earlier releases left it empty.
	Version string
}

// An Entrant is an opponent or a seed.
type Entrant struct {
	ID                 int64
	Name, Source, Code string
	Role               Role
	Weight             float64
	// With a ranked objective, these are an opponent's [fitness.Standing] on its hill: its
	// RankWeight, Rank and RankReach. A sparring partner has its original's weight.
	RankWeight, RankScore, RankReach float64
	// Joined is the generation in which an opponent came, and Retired says that it has left.
	Joined  int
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

// These begin the paths of the files that a run breeds from. Its other files belong to its game.
const (
	PartPrefix     = "part:"
	RequiredPrefix = "require:"
	OriginalPrefix = "improve:"
)

// IsGameFile says whether one of a run's files is a ruleset or a map, and so decides battles.
func IsGameFile(path string) bool {
	return !strings.HasPrefix(path, PartPrefix) && !strings.HasPrefix(path, RequiredPrefix) && !strings.HasPrefix(path, OriginalPrefix)
}

// A Checkpoint is what a run needs to go on after its last generation.
type Checkpoint struct {
	Counters string
	Search   []byte
}

// Run reads a run, or the newest for id 0.
func (s *Store) Run(ctx context.Context, id int64) (Run, error) {
	var run Run
	err := s.db.QueryRowContext(ctx, `
		SELECT id, rules, seed, config, status, coalesce(champion_id, 0), crowned, label, version
		FROM runs WHERE ?1 IN (0, id) ORDER BY id DESC LIMIT 1`, id,
	).Scan(&run.ID, &run.Rules, &run.Seed, &run.Config, &run.Status, &run.ChampionID, &run.Closed, &run.Label, &run.Version)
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
		return []any{&e.ID, &e.Name, &e.Source, &e.Code, &e.Role, &e.Weight, &e.Retired, &e.Group, &e.RankWeight, &e.RankScore, &e.RankReach, &e.Joined}
	}
	inputs.Opponents, err = collect(ctx, s, entrant, `
		SELECT id, name, source, code, role, weight, retired IS NOT NULL, group_name, rank_weight, rank_score, rank_reach, generation
		FROM opponents WHERE run_id = ? ORDER BY id`, runID)
	if err != nil {
		return inputs, err
	}
	inputs.Seeds, err = collect(ctx, s, entrant, `
		SELECT id, name, source, code, role, weight, false, '', rank_weight, 0, 0, 0
		FROM seeds WHERE run_id = ? ORDER BY id`, runID)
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
