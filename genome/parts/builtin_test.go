package parts

import (
	"regexp"
	"testing"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/sim/redcode"
)

// A part is common stock or our own, and takes no numbers from anybody's warrior.
func TestEveryBuiltInPartSaysWhereItIsFrom(t *testing.T) {
	t.Parallel()
	origin := regexp.MustCompile(`\A;name .+\n; (technique: \S|bred by: evolve )`)
	game, err := redcode.New(redcode.Presets()["94nop"])
	if err != nil {
		t.Fatal(err)
	}
	c := newCodec(game, genome.Examples{})
	for _, source := range Builtin() {
		if !origin.MatchString(source.Text) {
			t.Errorf(`%s: the line below ;name must be "; technique: NAME" or "; bred by: COMMAND"`, source.Name)
		}
		p, err := c.parsePart(source)
		if err != nil {
			t.Fatal(err)
		}
		for _, constant := range p.constants {
			if constant.isGene() && constant.written != 0 {
				t.Errorf("%s: %s is searched, so write it as 0", source.Name, constant.name)
			}
		}
	}
}
