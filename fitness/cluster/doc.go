// Package cluster shares a run's battles among machines, through NATS JetStream.
//
// [Listen] starts a server in this process and [Connect] finds an existing one.
// On either [Link], a [Runner] stands in for a [fitness.Pool], and any number of
// [Worker] values serve it. Races and bouts are pure functions, so who plays
// what, in which portions and how often is left to timing, and changes no result.
//
// # Subjects
//
//	evolve.runs             each run's roll call, twice a second
//	evolve.presence.RUN     the workers' answers: name, cores and versions
//	evolve.shelf.RUN        requests for the rules, a hill or an outsize task
//	evolve.jobs.RUN         the work queue: a stream in memory, with one consumer
//	evolve.results.RUN      the workers' results
//	evolve.transcripts.RUN  the survivors' battles, from every machine to the others
//
// Roll calls and their answers are JSON, so that unlike versions can refuse each
// other. The rest is varints under a CRC-32, checked for sense on arrival. A
// warrior travels as its code and a card as its matchups, each once in a message,
// and a hill as its digest. Whatever passes the server's limit goes in pieces.
//
// # Jobs
//
// A call is cut into jobs as cores come free. Each job is a fixed share of what
// is left, kept between 4 and 500 milliseconds by the measured cost of
// recent ones. So early jobs are large and messages few, and late jobs are small
// and the cores end together. A worker holds half as many jobs again as it has
// cores, so that none waits for the network. Once nothing is left to cut, the
// run's own cores play the jobs that are still out. The first answer counts, and
// a roll call tells the workers to drop the rest.
//
// A child is raced against its parent's results, which only the machine that raced
// the parent has. So each machine publishes the battles of candidates that beat
// their bars, and of cards that it deepens. Arenas look a battle up there first.
//
// # Failures
//
// A worker renews the lease of each job that it holds, and the server hands on a
// job whose lease runs out. A run that was cut off may have missed results, and
// a server that restarted has lost the queue, so the run mends the queue and sends
// again what was out. A job with no answer for long is sent again in any case. A
// run deletes its queue when it ends, and those of killed runs when it begins.
package cluster
