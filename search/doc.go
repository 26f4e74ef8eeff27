// Package search is the genetic algorithm. It knows no game, plays no battle and
// stores nothing: it asks for scores, and is told them.
//
// A generation takes five calls:
//
//	entries := s.Ask()         // breed children
//	entries = s.Tell(verdicts) // repeat while it returns any; then the fit move in
//	requests := s.Doubts()     // which cards are now too shallow?
//	s.Settle(cards)
//	generation := s.Close()    // migrate, rank, and report
//
// Warriors live on islands. Each island breeds from its own members, and judges
// them on its own sample of starts, which doubles as the island spends battles:
// a young island is judged roughly and cheaply, and no lucky score lasts. An
// island's best migrates to the next now and then, and an island that has
// stopped improving is founded again, by sifting crosses of random warriors
// with elites.
//
// The archive is MAP-Elites: it keeps the best warrior of each niche of
// behaviour, and breeds like one more island. The hall of fame keeps the best by
// the objective itself, all judged on the deepest sample in use. Its first is
// the champion.
//
// All chance comes from streams derived from the seed, the generation and a
// slot, so [Search.Save] has no generator to record.
package search
