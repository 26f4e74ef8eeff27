// Package fitness plays warriors against a hill and says how good they are. It
// knows no particular game.
//
// Each pair has a fixed order of its starts, of which every prefix is an even
// sample. A [Card] is a warrior's result on one such prefix against every
// opponent, so that rivals are always compared on the same starts, and a card
// is deepened by playing only the starts that it lacks.
//
// A [Judge] does the bookkeeping, and hands [Bout]s to a [Runner]. A bout is a run
// of one pair's order. Its results depend on nothing else, so it does not matter
// how many goroutines or machines share the work. A [Pool] is the runner for local
// cores.
package fitness
