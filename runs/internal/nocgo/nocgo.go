//go:build !cgo

// Package nocgo does not compile, so that a build without cgo stops on this one message.
package nocgo

const _ int = "evolve needs cgo: install gcc or clang, and set CGO_ENABLED=1"
