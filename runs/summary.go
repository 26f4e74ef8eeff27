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
	// ChampionSeed names the file that the champion came from, if it is an unchanged seed.
	ChampionSeed string
	// Latest are the run's last measurements: the closing scores, or else those of a recent leader.
	Latest Latest
	Places Places
}

// Validation is the champion's score on the validation set, or nil if the latest is another warrior's.
func (s Summary) Validation() *Measurement {
	if latest := s.Latest.Validation; latest != nil && latest.WarriorID == s.ChampionID {
		return latest
	}
	return nil
}

// Headline is the champion's score on the hill. A provisional one rests on the sample that
// selected it, and so has no interval.
func (s Summary) Headline() Score {
	score := Score{Role: OnHill, Value: s.Champion.Score, Battles: s.Champion.Battles, Exact: s.Champion.Exact}
	if latest := s.Latest.Hill; latest != nil && latest.Closing {
		score.Reach = latest.Reach
	}
	return score
}

// Summaries sums up every run, oldest first.
func (s *Store) Summaries(ctx context.Context) ([]Summary, error) {
	ids, err := collect(ctx, s, func(id *int64) []any { return []any{id} }, `SELECT id FROM runs ORDER BY id`)
	if errors.Is(err, errMissing) || errors.Is(err, errEmpty) {
		return nil, nil // the file was deleted since it was opened, and its runs with it
	} else if err != nil {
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
		       (SELECT coalesce(max(serial), 0) FROM warriors WHERE run_id = ?1)
		FROM generations WHERE run_id = ?1`, summary.ID,
	).Scan(&summary.Generation, &summary.Candidates, &summary.Battles, &summary.Seconds,
		&summary.StartedAt, &summary.Warriors)
	if err != nil || summary.ChampionID == 0 {
		return summary, s.explain(err)
	}
	if summary.Champion, err = s.Warrior(ctx, summary.ChampionID); err != nil {
		return summary, err
	}
	if summary.ChampionSeed, err = s.seedName(ctx, summary.ChampionID); err != nil {
		return summary, err
	}
	if summary.Places, err = s.places(ctx, summary.ID); err != nil {
		return summary, err
	}
	summary.Latest, err = s.latest(ctx, summary.ID)
	return summary, err
}

// seedName is empty for a warrior that is not a seed. The first formats did not
// store the name, so there it is found by the code.
func (s *Store) seedName(ctx context.Context, warriorID int64) (name string, err error) {
	err = s.db.QueryRowContext(ctx, `
		SELECT iif(origin = 'seed', coalesce(
			seed_name, (SELECT min(name) FROM seeds s WHERE s.run_id = w.run_id AND role = 'start' AND s.code = w.code), ''), '')
		FROM warriors w WHERE id = ?`, warriorID).Scan(&name)
	return name, s.explain(err)
}

// standing reads a run, and tells one that is running from one that was killed.
func (s *Store) standing(ctx context.Context, id int64) (Run, error) {
	run, err := s.Run(ctx, id)
	if err != nil || run.Status != Running || s.hasWriter(run.ID) {
		return run, err
	}
	// It may have ended in good order since it was read.
	run, err = s.Run(ctx, run.ID)
	if run.Status == Running {
		run.Status = Killed
	}
	return run, err
}

// hasWriter looks at a run's lock without making its file. In doubt it says yes.
func (s *Store) hasWriter(runID int64) bool {
	file := flock.New(lockPath(s.file(), runLock(runID)), flock.SetFlag(os.O_RDONLY))
	defer file.Close()
	free, err := file.TryRLock()
	return !free && !errors.Is(err, fs.ErrNotExist)
}
