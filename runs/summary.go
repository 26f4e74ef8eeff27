package runs

import (
	"context"
	"errors"
	"io/fs"
	"os"

	"github.com/gofrs/flock"
)

// Killed is the status of a [Summary] whose run is stored as running, though no
// process is writing it.
const Killed Status = "killed"

// A Summary is a run and its totals so far.
type Summary struct {
	Run
	StartedAt string
	// Generation is the last one stored, or -1.
	Generation                    int
	Candidates, Battles, Warriors int64
	Seconds                       float64
	// Champion is zero before generation 0.
	Champion Warrior
	// Validation is the champion's score on the validation set, where it was measured.
	Validation *float64
}

// Summaries sums up every run, oldest first.
func (s *Store) Summaries(ctx context.Context) ([]Summary, error) {
	ids, err := collect(ctx, s, func(id *int64) []any { return []any{id} }, `SELECT id FROM runs ORDER BY id`)
	if err != nil {
		return nil, err
	}
	summaries := make([]Summary, len(ids))
	for i, id := range ids {
		if summaries[i], err = s.Summary(ctx, id); err != nil {
			return nil, err
		}
	}
	return summaries, nil
}

// Summary sums up a run, or the newest for id 0.
func (s *Store) Summary(ctx context.Context, id int64) (summary Summary, err error) {
	if summary.Run, err = s.standing(ctx, id); err != nil {
		return summary, err
	}
	err = s.db.QueryRowContext(ctx, `
		SELECT coalesce(max(generation), -1), coalesce(sum(candidates), 0), coalesce(sum(battles), 0), total(seconds),
		       (SELECT started_at FROM runs WHERE id = ?1),
		       (SELECT coalesce(max(serial), 0) FROM warriors WHERE run_id = ?1),
		       (SELECT sum(weight * score) / sum(weight) FROM hardest_opponents WHERE run_id = ?1 AND role = 'validation')
		FROM generations WHERE run_id = ?1`, summary.ID,
	).Scan(&summary.Generation, &summary.Candidates, &summary.Battles, &summary.Seconds, &summary.StartedAt, &summary.Warriors, &summary.Validation)
	if err != nil || summary.ChampionID == 0 {
		return summary, s.explain(err)
	}
	summary.Champion, err = s.Warrior(ctx, summary.ChampionID)
	return summary, err
}

// standing reads a run, and tells one that is running from one that was killed.
func (s *Store) standing(ctx context.Context, id int64) (Run, error) {
	run, err := s.Run(ctx, id)
	if err != nil || run.Status != Running || s.hasWriter(run.ID) {
		return run, err
	}
	// It may have ended in good order since it was read.
	if run, err = s.Run(ctx, run.ID); run.Status == Running {
		run.Status = Killed
	}
	return run, err
}

// hasWriter looks at a run's lock without making its file. In doubt it says yes.
func (s *Store) hasWriter(runID int64) bool {
	file := flock.New(s.lockPath(runLock(runID)), flock.SetFlag(os.O_RDONLY))
	defer file.Close()
	free, err := file.TryRLock()
	return !free && !errors.Is(err, fs.ErrNotExist)
}
