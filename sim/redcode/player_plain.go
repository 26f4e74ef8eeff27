//go:build !cgo || purego

package redcode

func newPlayer(rules Rules, memory *pspace) player { return newMachine(rules, memory) }
