// Package koth is the Nano Core War, the game of Code Golf question 47581.
package koth
