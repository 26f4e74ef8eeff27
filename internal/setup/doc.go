// Package setup turns a config into what a command works with: a game, its hill, its codec and the
// plan of a search. [Rules] is a config with the game that it sets up.
package setup
