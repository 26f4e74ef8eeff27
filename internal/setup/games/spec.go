package games

import (
	"fmt"

	"github.com/pelletier/go-toml/v2"

	"github.com/evolve/evolve/sim"
)

// A Spec is all that it takes to set a game up again, without any file.
type Spec struct {
	Rules string
	// Machine is the whole [machine] table, as TOML.
	Machine string
	// Files holds each file that the machine names, under its path as written.
	Files map[string][]byte
}

// Open sets the game up.
func (s Spec) Open() (sim.Game, error) {
	preset, err := Find(s.Rules)
	if err != nil {
		return nil, err
	}
	machine := preset.Machine()
	if err := toml.Unmarshal([]byte(s.Machine), machine); err != nil {
		return nil, fmt.Errorf("the machine of %s: %w", s.Rules, err)
	}
	return preset.New(machine, s.Read)
}

// Read is the [Reader] of the spec's own files.
func (s Spec) Read(path string) (sim.Source, error) {
	content, ok := s.Files[path]
	if !ok {
		return sim.Source{}, fmt.Errorf("%q is not among the run's files", path)
	}
	return sim.Source{Name: path, Text: string(content)}, nil
}
