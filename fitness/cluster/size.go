package cluster

import "time"

const (
	// A job is worth its messages from shortestJob on, and little is lost with a
	// worker if none is over longestJob.
	shortestJob = 4 * time.Millisecond
	longestJob  = 500 * time.Millisecond
	// slicesPerCore is how many jobs each core could still have, were the rest of
	// a call cut to the size of the next. Jobs thus shrink, and all cores end together.
	slicesPerCore = 3
)

// A cost learns how long one core takes for a unit of work, from recent jobs.
type cost struct{ seconds, units float64 }

func (c *cost) learn(took time.Duration, units int) {
	const kept = 0.98
	c.seconds = kept*c.seconds + max(took.Seconds(), 0)
	c.units = kept*c.units + float64(units)
}

// nextJob gives the units of the next job, with so many left for so many cores.
func (c *cost) nextJob(left, cores int) float64 {
	size := float64(left) / float64(slicesPerCore*cores)
	if c.seconds == 0 {
		return size / slicesPerCore // small, until there is a measure
	}
	perSecond := c.units / c.seconds
	return min(max(size, perSecond*shortestJob.Seconds()), perSecond*longestJob.Seconds())
}
