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

// A Tuner is a codec that changes only the numbers of a Redcode file's EQUs, and the modes and
// opcodes that its lines list in their comments.
type Tuner struct {
	genome.Designer
	// Original is the file as it is. The search begins from Seed, which is the same unless
	// the file has a value outside a range that was given.
	Original, Seed genome.Design

	game     *redcode.Game
	searched []parts.Searched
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
	if _, err := redcodeGame.Loadable(source); err != nil {
		return nil, err
	}
	constants := redcodeGame.Constants(source)
	if err := checkTunable(source, constants, ranges); err != nil {
		return nil, err
	}
	freedom := parts.Freedom{Ranges: map[string]string{}, Choices: true}
	var bounded, fixed []string
	for _, constant := range constants {
		if given, isNamed := ranges[constant.Name]; given != "" {
			freedom.Ranges[constant.Name], bounded = given, append(bounded, constant.Name)
		} else if !isNamed && len(ranges) > 0 {
			freedom.Ranges[constant.Name], fixed = strconv.Itoa(constant.Value), append(fixed, constant.Name)
		}
	}
	part, err := readAsPart(redcodeGame, source, freedom)
	if err != nil {
		return nil, err
	}
	searched := slices.DeleteFunc(parts.SearchedIn(part.design), func(s parts.Searched) bool { return slices.Contains(fixed, s.Name) })
	if len(searched) == 0 {
		return nil, source.Errorf(0, 0, "no constant to tune").
			WithFix(`outside any ;freeze, name a number with EQU, as in "step EQU 3364", or list a line's modes, as in "; modes $ <{"`)
	}
	seed, err := parts.WithinRanges(rand.New(rand.NewPCG(0, 0)), part.design, bounded)
	return &Tuner{Designer: part.codec, Original: part.design, Seed: seed, game: redcodeGame, searched: searched}, err
}

// checkTunable says why a name cannot be tuned.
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
	for _, name := range slices.Sorted(maps.Keys(ranges)) {
		if !slices.Contains(names, name) {
			fault := source.Errorf(0, 0, "no EQU makes %q a plain number", name)
			if len(names) == 0 {
				return fault
			}
			return fault.WithFix("%s The constants are %s", text.DidYouMean(name, names), strings.Join(names, ", "))
		}
	}
	return nil
}

// Operators leave out those that edit instructions freely, which have nothing to work on.
func (t *Tuner) Operators() []genome.Operator {
	edits := func(operator genome.Operator) bool { return strings.HasPrefix(operator.Name, "edit") }
	return slices.DeleteFunc(t.Designer.Operators(), edits)
}

// IsOutsideRanges says that the file has a value outside a range that was given.
func (t *Tuner) IsOutsideRanges() bool { return t.Seed != t.Original }

// Searched says which values each constant and each line may take.
func (t *Tuner) Searched() []string { return describeSearched(t.searched) }

// Source gives the file with a design's values in it, as pMARS reads it.
func (t *Tuner) Source(design sim.Warrior) string {
	return t.game.PrintSource(textOf(design), genome.Program(design), design.Header())
}

// Changes describes each constant and each instruction that a design has changed.
func (t *Tuner) Changes(design sim.Warrior) (changes []string) {
	before, after := sim.Source{Text: textOf(t.Original)}, sim.Source{Text: textOf(design)}
	constants := t.game.Constants(after)
	for _, was := range t.game.Constants(before) {
		at := slices.IndexFunc(constants, func(now sim.Constant) bool { return now.Name == was.Name })
		if at >= 0 && constants[at].Value != was.Value {
			changes = append(changes, fmt.Sprintf("%s: %d before, %d after", was.Name, was.Value, constants[at].Value))
		}
	}
	codeOf := func(line string) string {
		code, _ := redcodeComments.cut(line)
		return strings.Join(strings.Fields(code), " ")
	}
	lines := after.Lines()
	for i, was := range before.Lines() {
		if was, is := codeOf(was), codeOf(lines[i]); was != is && !equWord.MatchString(was) {
			changes = append(changes, fmt.Sprintf("line %d: %q before, %q after", i+1, was, is))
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
