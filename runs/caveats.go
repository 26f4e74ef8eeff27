package runs

import (
	"fmt"
	"slices"
	"strings"
)

func (e entry) isUnfinished() bool { return e.Status != Finished }

// dropUnfinished leaves each group its finished runs, if it has any, and gives a caveat for the rest.
func dropUnfinished(groups [][]entry) (caveats []string) {
	var dropped []string
	for i, group := range groups {
		finished := slices.DeleteFunc(slices.Clone(group), entry.isUnfinished)
		if len(finished) == 0 {
			continue
		}
		for _, e := range group {
			if e.isUnfinished() {
				dropped = append(dropped, fmt.Sprintf("%d (%s)", e.ID, e.Status))
			}
		}
		groups[i] = finished
	}
	if dropped == nil {
		return nil
	}
	return []string{"left out, since it has not finished: run " + strings.Join(dropped, ", ")}
}

func caveats(groups [][]entry) []string {
	caveats := []string{}
	note := func(caveat string, applies func(group []entry, i int) bool) {
		var ids []string
		for _, group := range groups {
			for i, entry := range group {
				if applies(group, i) {
					ids = append(ids, fmt.Sprint(entry.ID))
				}
			}
		}
		if len(ids) > 0 {
			caveats = append(caveats, fmt.Sprintf("%s: run %s", caveat, strings.Join(ids, ", ")))
		}
	}
	first := groups[0][0]
	note(fmt.Sprintf("the game or the hill is not that of run %d, so the scores do not compare", first.ID),
		func(group []entry, i int) bool { return group[i].contest != first.contest })
	note(fmt.Sprintf("the validation set is not that of run %d, so the validation scores do not compare", first.ID),
		func(group []entry, i int) bool {
			return first.Validation() != nil && group[i].Validation() != nil && group[i].unseen != first.unseen
		})
	note("the settings are not those of the first run with that label",
		func(group []entry, i int) bool {
			return group[i].Label != "" && group[i].Label == group[0].Label && !group[i].differsOnlyInSeed(group[0])
		})
	note("the hill moved, so the score is against the run's own champions too",
		func(group []entry, i int) bool { return group[i].settings["hill.join_every"] != "0" })
	note("the run has not finished, so it had less work, or its score flatters it",
		func(group []entry, i int) bool { return group[i].isUnfinished() })
	note("the champion's score is not exact",
		func(group []entry, i int) bool { return !group[i].Champion.Exact })
	note("a seed is repeated within its group, which makes the interval too narrow",
		func(group []entry, i int) bool {
			return slices.ContainsFunc(group[:i], func(e entry) bool { return e.Seed == group[i].Seed })
		})
	return caveats
}
