// Package playback is what the terminal and the browser share in showing a battle.
//
// A [Timeline] moves a [sim.Replay] to any tick, backwards too, and stops it at
// breakpoints. A [Narrator] puts what it finds there into words, with the
// warriors' names and the lines and labels of their sources. [Causes] sums up the
// deaths of many battles. [Files] follows the sources of a battle as they are edited.
//
// Names and labels come from users, and are passed on as they are: each view must
// keep them as text.
package playback
