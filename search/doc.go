// Package search is the genetic algorithm. It knows no particular game, and stores
// nothing.
//
// Warriors live on islands, and islands climb through levels (schedule.go). Each level has
// twice the budget of the last. An island that has spent its budget merges with another such,
// and the better half of their members go on. Every level gets the same share of the work,
// and the lowest founds new islands. No clock is asked, and a search is good whenever it is stopped.
//
// An island holds one warrior of each shape (merit.go), so it cannot fill with copies of one idea.
// It compares its members on a small sample of battles, and changes that sample before they can
// learn its luck (sampling.go). The hall of fame is one more island, small and with a deep
// sample (hall.go). The others' leaders race for a place in it, and its first is the champion.
// The archive is MAP-Elites: it keeps the best warrior of each niche of behaviour, as a mate
// for the top islands.
//
// A generation is one call of [Evolution.Step]. It has a few rounds, which hand out tasks:
//
//  1. The members of islands with a new sample play it.
//  2. Each island breeds, in batches of equal work (breed.go). A batch makes a child, races it
//     against its parent, lets it in if it beats the member that it would replace, and begins
//     again (breeder.go).
//  3. The races that the batches' ends interrupted are finished, on all cores (races.go).
//
// A task is a pure function of its bytes, which a [Worker] on any machine can answer.
// All chance comes from streams derived from the seed, the generation and the task, so
// a saved search has no generator to record.
package search
