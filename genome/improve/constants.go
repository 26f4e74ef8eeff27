package improve

import (
	"math/rand/v2"
	"slices"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/parts"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/redcode"
)

// A wholePart is a Redcode file that is read as one part.
type wholePart struct {
	codec  genome.Designer
	design genome.Design
}

func readAsPart(game *redcode.Game, source sim.Source, freedom parts.Freedom) (part wholePart, err error) {
	part.codec, part.design, err = parts.ForWarrior(game, source, freedom)
	return part, err
}

// textOf gives the file with the numbers and words of one of a wholePart's designs.
func textOf(design sim.Warrior) string { return design.(genome.Design).Source(sim.Header{}) }

func (d *draft) readAsPart() (wholePart, error) {
	return readAsPart(d.codec.game.(*redcode.Game), d.codec.sourceOf(d.lines), parts.Freedom{Instructions: true})
}

// addPartOperators adds those that change EQUs within their ranges, and the one that reaches
// into FOR blocks, where a line is more than one instruction.
func (c *Codec) addPartOperators() error {
	game, isRedcode := c.game.(*redcode.Game)
	if !isRedcode {
		return nil
	}
	original, err := c.original.part()
	if err != nil {
		return err
	}
	names := map[string]string{}
	if len(game.Constants(c.source)) > 0 {
		names["redraw"], names["adjust"] = "redraw-equ", "adjust-equ"
	}
	if slices.ContainsFunc(c.original.lines, func(line string) bool {
		code, _ := c.comments.cut(line)
		return rofWord.MatchString(code)
	}) {
		names["edit"] = "edit"
	}
	for i, operator := range original.codec.Operators() {
		operator.Name = names[operator.Name]
		if operator.Name == "" {
			continue
		}
		c.operators = append(c.operators, c.operator(operator, func(r *rand.Rand, parent *draft, _ sim.Warrior) []string {
			part, err := parent.part()
			if err != nil {
				return nil
			}
			child := part.codec.Operators()[i].Apply(r, part.design, nil)
			if child == nil {
				return nil
			}
			return sim.Source{Text: textOf(child)}.Lines()
		}))
	}
	return nil
}
