package engine

import (
	"context"
	"strings"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/improve"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// originalPrefix begins the path under which a run stores the file that it improves.
const originalPrefix = "improve:"

// AddOriginal makes a new run's inputs those of one that breeds only from a file, and checks that file.
func (r *Rules) AddOriginal(inputs *runs.Inputs, file File) error {
	if strings.ContainsRune(file.Source.Text, 0) { // a binary file has no lines to keep
		file.Source.Text = r.readable(file)
	}
	inputs.Files[originalPrefix+strings.ToValidUTF8(file.Source.Name, "\uFFFD")] = []byte(file.Source.Text)
	inputs.Seeds = append(inputs.Seeds, r.entrants([]File{file}, runs.Start)...)
	r.knownCodec = nil
	_, err := r.codec(*inputs)
	return err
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

// Original gives the credit of the file that a run improves, if it improves one.
func (r *Rules) Original(inputs runs.Inputs) (header sim.Header, improves bool, err error) {
	codec, err := r.codec(inputs)
	if original, ok := codec.(*improve.Codec); ok && err == nil {
		return original.Original().Header(), true, nil
	}
	return header, false, err
}

// An Improvement sets a champion beside the file that it was bred from.
type Improvement struct {
	Original, Champion genome.Design
	// Before and ValidationBefore are the original's results on the champion's own battles.
	Before, ValidationBefore *fitness.Card
}

// Improvement scores the file that a run improves. It is nil for any other run.
func (r *Run) Improvement(ctx context.Context, champion Champion, report func(Scoring)) (*Improvement, error) {
	codec, improves := r.knownCodec.(*improve.Codec)
	if !improves || champion.Genome == "" {
		return nil, nil
	}
	bred, err := codec.Restore(champion.Genome)
	if err != nil {
		return nil, err
	}
	improvement := &Improvement{codec.Original(), bred, champion.Card, champion.ValidationCard}
	if bred.Code() == codec.Original().Code() {
		return improvement, nil
	}
	jobs := r.scoringJobs(codec.Original().Program())
	f, allowance := r.finisher(report, jobs...), 0
	if f.exact = champion.Card.Sample == fitness.EveryStart; !f.exact {
		allowance = champion.Card.Sample * f.battles(1, jobs...)
	}
	scores, err := f.score(ctx, allowance, jobs...)
	if err != nil {
		return nil, err
	}
	if improvement.Before = scores[0].Card; r.validation != nil {
		improvement.ValidationBefore = scores[1].Card
	}
	return improvement, nil
}
