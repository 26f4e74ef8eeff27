package evolve

import (
	"embed"

	"github.com/evolve/evolve/internal/plumbing/build"
)

// source is everything that decides what a worker answers. Only a package at the
// root of the module can embed it.
//
//go:embed go.mod *.go cmd/evolve/*.go configs/*.go runs/*.go runs/battlecache fitness genome internal search sim
var source embed.FS

func init() { build.SetSource(source) }
