// Package search is the genetic algorithm. It knows no particular game, and stores
// nothing.
//
// An [Evolution] makes many cheap starts and few long ones. Warriors live on small
// islands, and an island climbs through levels, each with twice the budget of the last
// and a fresh, larger sample of the hill's battles. An island that has spent a level's
// budget waits for a place on the next, where the best go first. Every level gets the
// same share of the work, so only half go on. A new level opens once two islands have
// finished the top one. No clock is asked, and a search is good whenever it is stopped.
//
// A generation is one call of [Evolution.Step], which hands out tasks:
//
//  1. Warriors that are new to a level play its sample.
//  2. Each island breeds, in one or more batches of equal work. A batch makes a
//     child, races it against its parent, lets it in if it beats the worst member, and
//     begins again.
//  3. The races that the batches' ends interrupted are finished, on all cores.
//  4. The leaders of islands that have spent their budget play the next level's sample.
//
// A task is a pure function of its bytes, which a [Worker] on any machine can answer.
// All chance comes from streams derived from the seed, the generation and the task, so
// a saved search has no generator to record.
//
// Warriors are compared only on the same sample. The hall of fame lists the leaders of
// the islands, from the deepest sample down, and its first is the champion. The archive
// is MAP-Elites: it keeps the best warrior of each niche of behaviour, as a mate for the
// top island.
package search
