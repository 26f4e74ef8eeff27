package setup

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
)

// CheckOperators reports a weight in the config that a run with those inputs could not use.
func (r *Rules) CheckOperators(ctx context.Context, inputs runs.Inputs) error {
	codec, err := r.Codec(ctx, inputs)
	if err == nil {
		_, err = r.operators(codec)
	}
	return err
}

// operators gives a codec's operators and the caller's own, with the config's weights.
func (r *Rules) operators(codec genome.Codec) ([]genome.Operator, error) {
	const key = "search.operator_weights"
	operators, weights := slices.Concat(codec.Operators(), r.Operators), r.Config.Search.OperatorWeights
	var names []string
	for _, operator := range operators {
		names = append(names, operator.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(weights)) {
		at := slices.IndexFunc(operators, func(o genome.Operator) bool { return strings.EqualFold(o.Name, name) })
		if at < 0 {
			fault := fmt.Sprintf("this run has no operator %q", name)
			return nil, r.Config.Errorf(key+"."+name, "%s", text.WithHint(fault, text.DidYouMean(name, names)))
		}
		if operators[at].Weight = weights[name]; weights[name] == 0 {
			operators = slices.Delete(operators, at, at+1)
		}
	}
	if len(operators) == 0 {
		return nil, r.Config.Errorf(key, "every operator has the weight 0")
	}
	return operators, nil
}

// A configuredCodec has other operators than its codec.
type configuredCodec struct {
	genome.Codec
	operators []genome.Operator
}

func (c configuredCodec) Operators() []genome.Operator { return c.operators }

func (c configuredCodec) Restore(saved string) (genome.Design, error) {
	if designer, ok := c.Codec.(genome.Designer); ok {
		return designer.Restore(saved)
	}
	return nil, errors.New("this game has no designs")
}

func (c configuredCodec) Shape(warrior sim.Warrior) string { return genome.Shape(c.Codec, warrior) }
