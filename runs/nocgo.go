//go:build !cgo

package runs

import _ "github.com/evolve/evolve/runs/internal/nocgo" // says what is missing
