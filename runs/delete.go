package runs

import (
	"context"
	"fmt"
)

// Delete removes a run and all that belongs to it, or nothing. It fails with
// [ErrBusy] while a process is writing the run.
func (s *Store) Delete(ctx context.Context, runID int64) error {
	run, err := s.Run(ctx, runID)
	if err != nil {
		return err
	}
	held, err := s.lock(ctx, runLock(run.ID), false)
	if err != nil {
		return s.explain(fmt.Errorf("run %d was not deleted: %w", run.ID, err))
	}
	defer held.release()
	return s.transact(ctx, func(t *transaction) {
		const ofRun = ` IN (SELECT id FROM warriors WHERE run_id = ?)`
		for _, rows := range []string{"outcomes WHERE warrior_id", "tallies WHERE warrior_id", "parents WHERE child_id"} {
			t.exec(`DELETE FROM `+rows+ofRun, run.ID)
		}
		for _, table := range []string{
			"checkpoints", "rejects", "elites", "famous", "operator_totals", "operators", "part_totals", "measurements", "rematches",
			"generations", "warriors", "opponents", "seeds", "files", "settings", "answers", "places", "interventions",
		} {
			t.exec(`DELETE FROM `+table+` WHERE run_id = ?`, run.ID)
		}
		t.exec(`DELETE FROM runs WHERE id = ?`, run.ID)
	})
}
