// Package fitness plays warriors against a hill and says how good they are. It
// knows no particular game.
//
// Each pair has a fixed order of its starts, of which every prefix is an even
// sample. A [Card] is a warrior's result on one such prefix against every
// opponent, so that rivals are always compared on the same starts, and a card
// is deepened by playing only the starts that it lacks.
//
// A [Judge] does the bookkeeping, and hands two kinds of work to a [Runner]:
//
//   - A [Bout] is a stretch of one pair's order, played in full.
//   - A [Heat] races candidates. Each plays a growing sample, is compared start
//     by start with its parent, and is dropped once it cannot plausibly reach
//     its bar. See race.go.
//
// Both are pure functions of their inputs, so it does not matter how many
// goroutines or machines share them. A [Pool] is the runner for local cores. It
// remembers what it played for each warrior's code, and a remembered battle
// counts as played.
package fitness
