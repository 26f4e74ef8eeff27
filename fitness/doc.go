// Package fitness is the one evaluator: it plays warriors against a hill and says how good
// they are. It knows no particular game.
//
// A hill's battles form one endless [List], which passes over all the opponents at one start
// each, then over all of them again at another start, and so on. Every run of that list is
// an even [Sample], and warriors are only ever compared on the same one.
//
//   - A [Rating] is a warrior's tallies and score. [Judge.Rate] gives it on the list's first
//     rounds, or on every start.
//   - [Evidence] is the result of each battle of a sample.
//   - A [Race] plays a sample battle by battle, and gives up as soon as the warrior is
//     clearly behind a [Baseline], which is the evidence of its parent.
//
// A [Ranker] plays a hill's own warriors against each other, and a [System] orders them. That
// gives each opponent its rank weight, and lets [Hill.Place] say where an outsider comes.
//
// A [Judge] decides which battles to play, and a [Runner] plays them. A [Pool] is the runner
// for this machine's cores. A [Remote] packs the battles into tasks, which a [Worker] on any
// machine answers. Results never depend on who plays them.
//
// Products are converted to float64 before they are summed. That forbids fused
// multiply-adds, with which another processor might decide a race otherwise.
package fitness
