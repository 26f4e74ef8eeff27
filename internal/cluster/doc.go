// Package cluster shares a run's work among machines, through NATS.
//
// [Listen] starts a server in this process and [Connect] finds an existing one.
// On either [Link], a [Runner] hands out tasks, and any number of [Worker] values
// answer them. A task's answer is a pure function of it and of its call's setup.
// So it changes no result who answers a task, or how often. The server only passes
// messages on: the run has the one queue, and knows who has what.
//
// # Subjects
//
//	evolve.runs                each run's roll call, twice a second
//	evolve.presence.RUN        the workers' replies: name, cores and build
//	evolve.jobs.RUN.WORKER     jobs: tasks, the shared bytes that the worker lacks, and withdrawals
//	evolve.results.RUN.WORKER  what became of each task, and how long it took
//	evolve.check               a new link's test of its permissions
//
// Roll calls and their replies are JSON, so that unlike builds can refuse each other.
//
// # Sessions
//
// A run has a [session] with each worker: a [stream] each way, of messages in CBOR and zstd, cut
// into frames. At most a window of bytes is unconfirmed, so on a slow link the roll calls
// are not held up. NATS keeps the order of frames but may drop some. Each frame says how many
// bytes came before it, and an idle stream sends empty ones, so a loss always shows. The run then
// takes back the worker's tasks, and begins a new session from nothing.
//
// Within a session the run therefore knows which setups and shared bytes the worker has (shared.go).
// It sends each with the first task that needs it, and says when to forget it.
//
// # Dealing
//
// The tasks of all calls wait in one queue, in the order sent (call.go). The run's own cores
// take one at a time. A worker has a hand of them, deep enough to hide its round trip and
// no larger than its share of the open tasks (deal.go). It sends results every 25 ms, or sooner
// if it has finished its part of a call or is running low (hand.go). The run replies with one
// job that fills the hand again. So the number of messages follows time, and not tasks or cores.
//
// With nothing waiting, the run's idle cores race the workers for the oldest call's tasks,
// and a worker's idle cores get those that are late. The first answer counts. That is all
// that a slow, hung or dead worker needs; missed roll calls only take it off the roster.
package cluster
