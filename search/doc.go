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
// Each island that breeds has one wave of tasks out (wave.go), and the search goes round them:
// it takes in one island's answers and sends its next wave, while the others' keep the cores busy.
// A wave has up to three kinds of task, all about as long:
//
//   - Batches (breed.go). A batch makes a child, races it against its parent, lets it in if it beats
//     the member that it would replace, and begins again (breeder.go).
//   - Legs of the races that the ends of batches interrupted (races.go).
//   - Legs in which newcomers, or all members, play the island's sample (sampling.go).
//
// A generation, which is one call of [Evolution.Step], ends after a round, with the next waves out.
//
// A task's answer is a pure function of it, which a [Worker] on any machine can give. Answers are taken
// in a fixed order, whenever they come. All chance comes from streams that are derived from the seed
// and a count, so a saved search has no generator to record.
package search
