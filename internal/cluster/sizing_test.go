package cluster

import (
	"testing"
	"time"

	"github.com/evolve/evolve/fitness"
)

func TestJobSizes(t *testing.T) {
	t.Parallel()
	const eighth = jobLength / 8
	sharing, plain := sharingTasks(100, 1, 1), noisyTasks(100, 1)
	for name, test := range map[string]struct {
		tasks                []fitness.Task
		taskTime             time.Duration
		backlog, cores, want int
	}{
		"before any result":    {sharing, 0, 1000, 2, 1},
		"short tasks":          {sharing, eighth, 1000, 2, 8},
		"long tasks":           {sharing, 2 * jobLength, 1000, 2, 1},
		"a small backlog":      {sharing, eighth, 100, 16, 2},
		"two even jobs":        {sharing[:14], eighth, 1000, 2, 7},
		"no scrap of a job":    {sharing[:10], eighth, 1000, 2, 10},
		"plain tasks":          {plain, eighth, 1000, 2, 1},
		"up to the next plain": {append(sharing[:3:3], plain...), eighth, 1000, 2, 3},
	} {
		c := &call{open: test.backlog}
		for _, one := range test.tasks {
			c.tasks = append(c.tasks, task{Task: one})
		}
		if got := (&Runner{calls: []*call{c}, taskTime: test.taskTime}).jobSize(c, test.cores); got != test.want {
			t.Errorf("%s: a job has %d tasks, want %d", name, got, test.want)
		}
	}
}
