package web

import (
	"cmp"
	"slices"

	"github.com/evolve/evolve/runs"
)

// An ancestry is the steps of a lineage that are worth a reader's time.
type ancestry struct {
	// Steps are newest first, and Length counts those left out too.
	Steps  []ancestor
	Length int
	// CrossesHills says that some step has no gain, since the hill moved.
	CrossesHills bool
}

type ancestor struct {
	runs.Step
	// Omitted counts the steps left out between it and the next older one shown.
	Omitted int
}

// newAncestry keeps the first warrior, the latest steps and the largest gains.
func newAncestry(steps []runs.Step) ancestry {
	const latest, largest = 6, 9
	places := make([]int, len(steps))
	for place := range places {
		places[place] = place
	}
	if len(places) > 1+largest+latest {
		middle := places[1 : len(places)-latest]
		slices.SortFunc(middle, func(a, b int) int { return cmp.Or(cmp.Compare(steps[b].Gain(), steps[a].Gain()), b-a) })
		places = slices.Delete(places, 1+largest, len(places)-latest)
		slices.Sort(places)
	}
	a := ancestry{Length: len(steps)}
	for i, place := range slices.Backward(places) {
		shown := ancestor{Step: steps[place]}
		if i > 0 {
			shown.Omitted = place - places[i-1] - 1
		}
		a.Steps, a.CrossesHills = append(a.Steps, shown), a.CrossesHills || shown.OtherHill
	}
	return a
}

func diffClass(line string) string {
	switch line[0] {
	case '+':
		return "added"
	case '-':
		return "removed"
	case ' ':
		return "kept"
	}
	return "hunk"
}
