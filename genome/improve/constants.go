package improve

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/parts"
	"github.com/evolve/evolve/internal/plumbing/text"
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

// Searched says which range each constant of a Redcode source is searched in.
func (c *Codec) Searched() []string {
	if _, isRedcode := c.game.(*redcode.Game); !isRedcode {
		return nil
	}
	original, _ := c.original.part() // New has checked it
	return describeSearched(parts.SearchedIn(original.design))
}

func describeSearched(searched []parts.Searched) (lines []string) {
	const longestNote = 40
	for _, s := range searched {
		line := fmt.Sprintf("searching %s: %s", s.Name, s.Values)
		if s.Commented {
			line += ", from its comment"
		} else if s.Note != "" {
			line += fmt.Sprintf(` (its comment %q is taken for a note; a range reads "1..9" or "= 1, 5, 9")`, text.Clip(s.Note, longestNote))
		}
		lines = append(lines, line)
	}
	return lines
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
