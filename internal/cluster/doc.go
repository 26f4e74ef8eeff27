// Package cluster shares a run's work among machines, through NATS JetStream.
//
// [Listen] starts a server in this process and [Connect] finds an existing one.
// On either [Link], a [Runner] hands out batches of tasks, and any number of
// [Worker] values answer them. A task is bytes, and its answer is a pure function
// of them and of its batch's setup. So it changes no result who answers a task,
// or how often.
//
// # Subjects
//
//	evolve.runs               each run's roll call, twice a second
//	evolve.presence.RUN       the workers' replies: name, cores and build
//	evolve.jobs.RUN.JOB       the work queue: a stream with one consumer
//	evolve.results.RUN.JOB    a worker's answer
//	evolve.withdrawn.RUN.JOB  the run's word that it no longer wants one
//
// Roll calls and their replies are JSON, so that unlike builds can refuse each
// other. Jobs and results are CBOR. Setups lie in the run's object store, and so
// does a task or an answer too large for one message. A worker fetches a setup
// once, and keeps the last few by their digests.
//
// # Batches
//
// The run's own cores take a batch's tasks in order. The run also keeps two tasks
// in the queue for each core of its workers, and such a core takes one only when
// it is free. Once every task is handed out, the run's own cores start on those
// that are still unanswered. The first answer counts, and stops the others.
//
// Jobs and results cross a link a [window] at a time, so that on a slow one the
// roll calls and leases are not held up, and nothing is sent twice.
//
// # Failures
//
// A worker renews the lease of each job that it holds, and the server hands on a
// job whose lease runs out. The run queues a task again if the server refuses it,
// if its answer is unusable or long overdue, and after the link or the queue was
// lost. A run deletes its queue when it ends, and those of killed runs when it begins.
package cluster
