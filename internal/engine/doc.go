// Package engine is the run loop. It asks search for candidates, has fitness race
// them, tells search the verdicts, and hands each generation to runs.
//
// [Start] and [Resume] give a [Run], whose Search goes on until a stop is reached
// and whose Crown is the closing race. [Rules] is a game with the config that set
// it up, which commands that only play battles need too.
package engine
