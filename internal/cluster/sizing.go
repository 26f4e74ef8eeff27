package cluster

import "time"

// jobLength is about the play that a job should hold. Passing it costs a small part of that.
const jobLength = 40 * time.Millisecond

// mostSpares is the most that [spareJobs] gives for one core.
const mostSpares = 32

// spareJobs is how many jobs keep some cores busy while more are fetched. That takes a round
// trip for a job, and may take another for its shared bytes. A third covers a row of jobs
// that are shorter than their mean. It is at least one.
func spareJobs(cores int, roundTrip, jobTime time.Duration) int {
	// Long jobs may follow short ones, so very short ones do not make a worker take more.
	const handling, shortestJob = 2 * time.Millisecond, 10 * time.Millisecond
	return min(1+int(time.Duration(cores)*(3*roundTrip+handling)/max(jobTime, shortestJob)), mostSpares*cores)
}

// smooth moves a running mean towards a new time. Zero is no mean yet.
func smooth(mean, latest time.Duration) time.Duration {
	if mean == 0 {
		return latest
	}
	return mean + (latest-mean)/8
}

// isPlain says that a task shares nothing. Its sender has sized it for the cores at
// hand, and it may be a hundred times as long as the others, so it is a job by itself.
func (t *task) isPlain() bool { return len(t.Shared) == 0 }

// jobSize is how many of a call's next tasks make one job.
func (r *Runner) jobSize(c *call, cores int) int {
	const jobsPerCore, mostAimed = 3, 256
	if r.taskTime == 0 || c.tasks[c.taken].isPlain() {
		return 1
	}
	backlog := 0
	for _, other := range r.calls {
		backlog += other.open
	}
	aim := max(min(int(jobLength/r.taskTime), backlog/(jobsPerCore*cores), mostAimed), 1)
	left := len(c.tasks) - c.taken
	jobs := max((left+aim/2)/aim, 1)
	size := (left + jobs - 1) / jobs // so that the call's last job is not a scrap
	for i := range size {
		if c.tasks[c.taken+i].isPlain() {
			return i
		}
	}
	return size
}
