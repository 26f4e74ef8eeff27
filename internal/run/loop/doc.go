// Package loop is the run loop. It has a [Backend] do a search's tasks, and hands each
// generation to runs.
//
// [Start] and [Claim] give a [Run], whose Search goes on until a stop is reached and
// whose Finish chooses and scores the champion. [Tune] and [Minimize] store nothing.
package loop
