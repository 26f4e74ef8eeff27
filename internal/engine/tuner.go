package engine

import (
	"encoding/json"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim"
)

// A tuner is a codec whose genome is the values of one source's constants. Each
// child is that source, assembled with other numbers in it.
type tuner struct {
	game      sim.Game
	source    sim.Source
	constants []sim.Constant // in the order of the source
	// anchor is a warrior whose values are all in range.
	anchor sim.Warrior
}

// A variant is the design of a tuner.
type variant struct {
	sim.Warrior
	source string
	values []int
}

func (v *variant) Program() sim.Warrior     { return v.Warrior }
func (v *variant) Source(sim.Header) string { return v.source }
func (v *variant) Genome() string {
	text, _ := json.Marshal(v.values) // numbers always marshal
	return string(text)
}

func newTuner(game sim.Game, file File, constants []sim.Constant) *tuner {
	values := make([]int, len(constants))
	for i, constant := range constants {
		values[i] = constant.Value
	}
	return &tuner{game: game, source: file.Source, constants: constants, anchor: &variant{file.Warrior, file.Source.Text, values}}
}

func (t *tuner) Restore(saved string) (genome.Design, error) {
	var values []int
	if err := json.Unmarshal([]byte(saved), &values); err != nil {
		return nil, err
	}
	return t.assemble(values).(genome.Design), nil
}

func valuesOf(warrior sim.Warrior) []int { return warrior.(*variant).values }

// allows reports whether every value is in its range.
func (t *tuner) allows(values []int) bool {
	for i, constant := range t.constants {
		if values[i] < constant.Min || values[i] > constant.Max {
			return false
		}
	}
	return true
}

// firstInRange moves the anchor's stray values into their ranges. It gives nil if
// none that it tries will assemble.
func (t *tuner) firstInRange() sim.Warrior {
	const tries = 200
	r := rand.New(rand.NewPCG(0, 0))
	for range tries {
		values := slices.Clone(valuesOf(t.anchor))
		for i, constant := range t.constants {
			if values[i] < constant.Min || values[i] > constant.Max {
				values[i] = t.fresh(r, i, 0)
			}
		}
		if warrior := t.assemble(values); warrior != nil {
			return warrior
		}
	}
	return nil
}

// spell is the source with those values. An unchanged one keeps its spelling.
func (t *tuner) spell(values []int) string {
	var text strings.Builder
	done := 0
	for i, constant := range t.constants {
		if values[i] != constant.Value {
			text.WriteString(t.source.Text[done:constant.Begin] + strconv.Itoa(values[i]))
			done = constant.End
		}
	}
	return text.String() + t.source.Text[done:]
}

// assemble gives nil for values that the source cannot take.
func (t *tuner) assemble(values []int) sim.Warrior {
	warrior, _, err := t.game.Assemble(sim.Source{Name: t.source.Name, Text: t.spell(values)}, sim.Use{})
	if err != nil {
		return nil
	}
	return &variant{warrior, t.spell(values), values}
}

func (t *tuner) fresh(r *rand.Rand, i, _ int) int {
	return t.constants[i].Min + r.IntN(t.constants[i].Max-t.constants[i].Min+1)
}

// nudge takes a step of a few units, and now and then a few hundred.
func (t *tuner) nudge(r *rand.Rand, i, value int) int {
	step := int(math.Exp2(8*r.Float64()*r.Float64())) * (1 - 2*r.IntN(2))
	return min(max(value+step, t.constants[i].Min), t.constants[i].Max)
}

// changing is an operator that changes so many constants of its parent.
func (t *tuner) changing(count int, change func(r *rand.Rand, i, value int) int) func(*rand.Rand, sim.Warrior, sim.Warrior) sim.Warrior {
	return func(r *rand.Rand, parent, _ sim.Warrior) sim.Warrior {
		values := slices.Clone(valuesOf(parent))
		for range count {
			i := r.IntN(len(values))
			values[i] = change(r, i, values[i])
		}
		return t.assemble(values)
	}
}

func (t *tuner) cross(r *rand.Rand, parent, mate sim.Warrior) sim.Warrior {
	values := slices.Clone(valuesOf(parent))
	for i, value := range valuesOf(mate) {
		if r.IntN(2) == 0 {
			values[i] = value
		}
	}
	return t.assemble(values)
}

// Random stays near the person's warrior, most of whose numbers have a reason.
func (t *tuner) Random(r *rand.Rand) sim.Warrior {
	if warrior := t.changing(1+r.IntN(2), t.fresh)(r, t.anchor, nil); warrior != nil {
		return warrior
	}
	return t.anchor
}

func (t *tuner) Operators() []genome.Operator {
	return []genome.Operator{
		{Name: "fresh", Weight: 4, Apply: t.changing(1, t.fresh)},
		{Name: "nudge", Weight: 3, Apply: t.changing(1, t.nudge)},
		{Name: "fresh-pair", Weight: 1, Apply: t.changing(2, t.fresh)},
		{Name: "cross", Weight: 1, Crosses: true, Apply: t.cross},
	}
}

func (t *tuner) Distance(a, b sim.Warrior) float64 {
	differing := 0
	for i, value := range valuesOf(a) {
		if value != valuesOf(b)[i] {
			differing++
		}
	}
	return float64(differing) / float64(len(t.constants))
}

// Removals is empty: tuning changes numbers and nothing else.
func (t *tuner) Removals(sim.Warrior) []sim.Warrior { return nil }
