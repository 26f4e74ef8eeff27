//go:build !cgo

package runs

// Without this, the build would fail on something obscure.
const _ int = "evolve needs cgo for SQLite: install a C compiler (gcc or clang) and set CGO_ENABLED=1"
