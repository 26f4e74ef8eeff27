package runs

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"
)

// A Step is a warrior in a lineage.
type Step struct {
	Warrior
	// Parent is nil for the first of a lineage.
	Parent *Warrior
	// MateID is the second parent of a crossover, or 0.
	MateID int64
	// OtherHill says that the hill has moved, and its score and its parent's are
	// not known to be against the same opponents.
	OtherHill bool
	// SeedName is the file that a seed came from.
	SeedName string
}

// Lineage follows a warrior's first parents back to one that has none, and lists
// them oldest first.
func (s *Store) Lineage(ctx context.Context, warriorID int64) ([]Step, error) {
	steps, err := collect(ctx, s, func(step *Step) []any { return append(step.fields(), &step.MateID) }, `
		WITH RECURSIVE line (id) AS (
			SELECT ? UNION SELECT parent_id FROM parents JOIN line ON child_id = id AND mate = 0
		)
		SELECT `+warriorColumns+`, coalesce((SELECT parent_id FROM parents WHERE child_id = w.id AND mate = 1), 0)
		FROM line CROSS JOIN warriors w USING (id)`, warriorID)
	if len(steps) == 0 {
		return nil, err
	}
	slices.SortFunc(steps, func(a, b Step) int { return cmp.Compare(a.ID, b.ID) }) // a parent is stored before its child
	for i := 1; i < len(steps); i++ {
		steps[i].Parent = &steps[i-1].Warrior
	}
	if steps[0].SeedName, err = s.seedName(ctx, steps[0].ID); err != nil {
		return nil, err
	}
	return steps, s.markOtherHills(ctx, steps)
}

// Gain is how far the score rose from the parent's. It is 0 where they are on different hills.
func (s Step) Gain() float64 {
	if s.Parent == nil || s.OtherHill {
		return 0
	}
	return s.Score - s.Parent.Score
}

// ExactGain says that neither score behind the gain comes from a sample.
func (s Step) ExactGain() bool { return s.Exact && (s.Parent == nil || s.Parent.Exact) }

// Diff gives the lines of a unified diff from the parent's source, without its
// file names. For the first of a lineage, every line is added.
func (s Step) Diff() []string {
	const headerLines = 3
	var before string
	if s.Parent != nil {
		before = s.Parent.Source
	}
	lines := strings.Split(string(diff.Diff("", []byte(before), "", []byte(s.Source))), "\n")
	if len(lines) <= headerLines {
		return nil
	}
	return lines[headerLines : len(lines)-1]
}
