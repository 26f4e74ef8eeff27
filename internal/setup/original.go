package setup

import (
	"strings"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/improve"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// originalPrefix begins the path under which a run stores the file that it improves.
const originalPrefix = runs.OriginalPrefix

// AddOriginal makes a new run's inputs those of one that breeds only from a file. It checks that file,
// and tells the ranges of its constants.
func (r *Rules) AddOriginal(inputs *runs.Inputs, file File, notice Notice) error {
	if strings.ContainsRune(file.Source.Text, 0) { // a binary file has no lines to keep
		file.Source.Text = r.readable(file)
	}
	inputs.Files[originalPrefix+strings.ToValidUTF8(file.Source.Name, "\uFFFD")] = []byte(file.Source.Text)
	inputs.Seeds = append(inputs.Seeds, r.entrants([]File{file}, runs.Start)...)
	improver, err := r.improver(*inputs)
	if err == nil {
		err = improver.CheckLoadable()
	}
	if err != nil {
		return err
	}
	for _, line := range improver.Searched() {
		notice(line)
	}
	return nil
}

// improving wraps the game's codec, in a run that improves a file.
func (r *Rules) improving(codec genome.Codec, inputs runs.Inputs) (genome.Codec, error) {
	for path, content := range inputs.Files {
		if name, isOriginal := strings.CutPrefix(path, originalPrefix); isOriginal {
			return improve.New(r.Game, codec, sim.Source{Name: name, Text: string(content)})
		}
	}
	return codec, nil
}

// improver reads the file that a run improves, and is nil if it improves none. It is not for breeding.
func (r *Rules) improver(inputs runs.Inputs) (*improve.Codec, error) {
	codec, err := r.improving(r.Preset.Codec(r.Game, genome.Examples{}), inputs)
	improver, _ := codec.(*improve.Codec)
	return improver, err
}

// Original gives the credit of the file that a run improves, if it improves one.
func (r *Rules) Original(inputs runs.Inputs) (header sim.Header, improves bool, err error) {
	improver, err := r.improver(inputs)
	if improver == nil || err != nil {
		return header, false, err
	}
	return improver.Original().Header(), true, nil
}
