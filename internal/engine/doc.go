// Package engine is the run loop. It sets a search up from a config, has a [Backend]
// do the search's tasks, and hands each generation to runs.
//
// [Start] and [Claim] give a [Run], whose Search goes on until a stop is reached and
// whose Finish chooses and scores the champion. [Rules] is a game with the config that
// set it up, which commands that only play battles need too.
package engine
