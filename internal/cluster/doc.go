// Package cluster shares a run's work among machines, through NATS JetStream.
//
// [Listen] starts a server in this process and [Connect] finds an existing one.
// On either [Link], a [Runner] hands out tasks, and any number of [Worker] values
// answer them. A task's answer is a pure function of it and of its call's setup.
// So it changes no result who answers a task, or how often.
//
// # Subjects
//
//	evolve.runs               each run's roll call, twice a second
//	evolve.presence.RUN       the workers' replies: name, cores, slots and build
//	evolve.jobs.RUN.JOB       the work queue: a stream with one consumer
//	evolve.results.RUN.JOB    a worker's answers
//	evolve.shared.RUN.JOB     a worker's request for shared bytes that it lacks
//	evolve.withdrawn.RUN.JOB  the run's word that it no longer wants one
//
// Roll calls and their replies are JSON, so that unlike builds can refuse each
// other. The rest is CBOR, and its tasks, answers and shared bytes are compressed. Setups lie
// in the run's object store, and so does anything too large for one message, until it has
// been used. A worker fetches a setup once, and keeps the last few by their digests.
//
// # Jobs
//
// The tasks of all calls of [Runner.Send] wait in one line (call.go). The run's own cores take
// them one at a time (own.go), and the queue takes them as jobs (offer.go). A job is some
// consecutive tasks of one call, for one core. With no task left to take, the run's own cores
// start on those that are still unanswered. The first answer counts, and stops the others.
//
// A worker has a slot for each core, and spare ones to hide its round trip (sizing.go). It pulls
// a job for each free slot (puller.go), and plays them in order (play.go). The run keeps a few
// more jobs out than its workers have slots.
//
// A job names its tasks' shared bytes by digest, and carries those that no earlier job did
// (bundle.go). A worker keeps them, and asks the run for any that went to another (shared.go).
//
// Jobs and results cross a link a [window] at a time, so that on a slow one the
// roll calls and leases are not held up, and nothing is sent twice.
//
// # Failures
//
// A worker renews the lease of each job that it holds, and the server hands on a
// job whose lease runs out. The run queues a job again if the server refuses it,
// if its result is unusable or long overdue, and after the link or the queue was
// lost. A run deletes its queue when it ends, and those of killed runs when it begins.
package cluster
