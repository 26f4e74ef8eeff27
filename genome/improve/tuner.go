package improve

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/genome/parts"
	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/melee"
	"github.com/evolve/evolve/sim/redcode"
)

// A Tuner is a codec that changes only the numbers of a Redcode file's EQUs.
type Tuner struct {
	genome.Designer
	// Original is the file as it is. The search begins from Seed, which is the same unless
	// the file has a value outside a range that was given.
	Original, Seed genome.Design

	game *redcode.Game
}

// NewTuner tunes the constants that ranges names, or all if it is empty. One with an empty
// range has that of its comment, or else any value.
func NewTuner(game sim.Game, source sim.Source, ranges map[string]string) (*Tuner, error) {
	redcodeGame, isRedcode := melee.Unwrap(game).(*redcode.Game)
	if !isRedcode {
		return nil, source.Errorf(0, 0, "only Redcode has named constants to tune").
			WithFix("give -rules if this is Redcode. For a warrior of any game, use evolve improve")
	}
	if err := redcodeComments.checkFreezes(source); err != nil {
		return nil, err
	}
	constants := redcodeGame.Constants(source)
	if err := checkTunable(source, constants, ranges); err != nil {
		return nil, err
	}
	freedom := parts.Freedom{Ranges: map[string]string{}}
	var bounded []string
	for _, constant := range constants {
		if given, isNamed := ranges[constant.Name]; given != "" {
			freedom.Ranges[constant.Name], bounded = given, append(bounded, constant.Name)
		} else if !isNamed && len(ranges) > 0 {
			freedom.Ranges[constant.Name] = strconv.Itoa(constant.Value)
		}
	}
	part, err := readAsPart(redcodeGame, source, freedom)
	if err != nil {
		return nil, err
	}
	seed, err := parts.WithinRanges(rand.New(rand.NewPCG(0, 0)), part.design, bounded)
	return &Tuner{Designer: part.codec, Original: part.design, Seed: seed, game: redcodeGame}, err
}

// checkTunable says why a name cannot be tuned, or why none can.
func checkTunable(source sim.Source, constants []sim.Constant, ranges map[string]string) error {
	frozen := redcodeComments.frozen(source.Lines())
	var names []string
	for _, constant := range constants {
		line := len(sim.Source{Text: source.Text[:constant.Begin]}.Lines())
		if !frozen[line-1] {
			names = append(names, constant.Name)
		} else if _, isNamed := ranges[constant.Name]; isNamed {
			return source.Errorf(line, 0, "%s is frozen, so it cannot be tuned", constant.Name)
		}
	}
	if len(names) == 0 {
		return source.Errorf(0, 0, "no constant to tune").
			WithFix("name the numbers to tune with EQU, outside any ;freeze: step EQU 3364")
	}
	for _, name := range slices.Sorted(maps.Keys(ranges)) {
		if !slices.Contains(names, name) {
			return source.Errorf(0, 0, "no EQU makes %q a plain number", name).
				WithFix("%s The constants are %s", text.DidYouMean(name, names), strings.Join(names, ", "))
		}
	}
	return nil
}

// Operators are those of a part, but for the one that edits instructions.
func (t *Tuner) Operators() []genome.Operator {
	edits := func(operator genome.Operator) bool { return operator.Name == "edit" }
	return slices.DeleteFunc(t.Designer.Operators(), edits)
}

// Source gives the file with a design's numbers in it.
func (t *Tuner) Source(design sim.Warrior) string { return textOf(design) }

// Changes describes each constant that a design has changed.
func (t *Tuner) Changes(design sim.Warrior) (changes []string) {
	after := t.game.Constants(sim.Source{Text: t.Source(design)})
	for _, was := range t.game.Constants(sim.Source{Text: t.Source(t.Original)}) {
		at := slices.IndexFunc(after, func(now sim.Constant) bool { return now.Name == was.Name })
		if at >= 0 && after[at].Value != was.Value {
			changes = append(changes, fmt.Sprintf("%s: %d before, %d after", was.Name, was.Value, after[at].Value))
		}
	}
	return changes
}

// Finalists lists the original, and then the first few of the best whose code is another.
func (t *Tuner) Finalists(best []sim.Warrior, count int) []sim.Warrior {
	finalists := []sim.Warrior{t.Original}
	for _, warrior := range best {
		code := warrior.Code()
		isKnown := slices.ContainsFunc(finalists, func(known sim.Warrior) bool { return known.Code() == code })
		if !isKnown && len(finalists) <= count {
			finalists = append(finalists, warrior)
		}
	}
	return finalists
}
