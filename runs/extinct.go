package runs

import "slices"

// dropExtinct deletes those of the dead that have no stored child and were never champion,
// and then their parents likewise. The run's newest warrior stays, or SQLite would give
// its id to another.
func (w *Writer) dropExtinct(t *transaction, died, living []int64) {
	for waiting := slices.Clone(died); len(waiting) > 0 && t.err == nil; waiting = waiting[1:] {
		id := t.number(`
			SELECT coalesce(max(id), 0) FROM warriors w
			WHERE run_id = ?1 AND serial = ?2 AND serial < (SELECT max(serial) FROM warriors WHERE run_id = ?1)
			AND NOT EXISTS (SELECT 1 FROM parents WHERE parent_id = w.id)
			AND NOT EXISTS (SELECT 1 FROM outcomes WHERE warrior_id = w.id)
			AND NOT EXISTS (SELECT 1 FROM generations WHERE run_id = ?1 AND generation >= w.generation AND champion_id = w.id)`,
			w.runID, waiting[0])
		if id == 0 {
			continue
		}
		for mate := range 2 {
			parent := t.number(`
				SELECT coalesce(max(serial), 0) FROM parents JOIN warriors ON id = parent_id
				WHERE child_id = ? AND mate = ?`, id, mate)
			if parent != 0 && !slices.Contains(living, parent) {
				waiting = append(waiting, parent)
			}
		}
		for _, rows := range []string{"tallies WHERE warrior_id", "parents WHERE child_id", "warriors WHERE id"} {
			t.exec(`DELETE FROM `+rows+` = ?`, id)
		}
	}
}
