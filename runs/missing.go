package runs

import (
	"context"
	"fmt"
	"strings"
)

// whyNoWarrior says what can have become of an id that no warrior has.
func (s *Store) whyNoWarrior(ctx context.Context, id int64) error {
	var newest int64
	var mayBeDropped, mayBeDeleted bool
	// A run never drops its newest warrior, and the ids of runs are never used again.
	err := s.db.QueryRowContext(ctx, `
		SELECT (SELECT coalesce(max(id), 0) FROM warriors),
		       EXISTS (SELECT 1 FROM settings s WHERE key = 'storage.keep_extinct' AND NOT value
		               AND ? < (SELECT id FROM warriors WHERE run_id = s.run_id ORDER BY serial DESC LIMIT 1)),
		       (SELECT count(*) FROM runs) < (SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'runs')`,
		id).Scan(&newest, &mayBeDropped, &mayBeDeleted)
	var reasons []string
	switch {
	case err != nil:
		return err
	case newest == 0:
		reasons = append(reasons, "the database holds none")
	case id < 1 || id > newest:
		reasons = append(reasons, fmt.Sprintf("the ids go from 1 to %d", newest))
	default:
		if mayBeDeleted {
			reasons = append(reasons, "its run was deleted")
		}
		if mayBeDropped {
			reasons = append(reasons, "it was dropped once it and all its descendants had died. "+
				"storage.keep_extinct = false does that, and is the default for robots")
		}
	}
	if len(reasons) == 0 {
		return fmt.Errorf("there is no warrior %d", id)
	}
	return fmt.Errorf("there is no warrior %d: %s", id, strings.Join(reasons, ", or "))
}
