package games

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/evolve/evolve/sim"
)

// Advise adds to the fix of a source's fault, where other rules would assemble it for the same use.
func (p Preset) Advise(source sim.Source, use sim.Use, fault *sim.Error) {
	const longest = 64 << 10 // every preset reads the source, and a refusal must be quick
	if len(source.Text) > longest {
		return
	}
	other, found := p.fitting(source, use)
	switch {
	case !found:
	case other.Game != p.Game:
		fault.Fix = fmt.Sprintf("this looks like a warrior for %s, not for %s: it assembles with -rules %s",
			other.Game, p.Game, other.Name)
	case !strings.Contains(fault.Fix, "-rules "+other.Name):
		fault.Fix = strings.TrimPrefix(fault.Fix+"; it assembles with -rules "+other.Name, "; ")
	}
}

// fitting finds other rules that assemble a source: those that it names, or else
// others of the same game, or else those of another game.
func (p Preset) fitting(source sim.Source, use sim.Use) (Preset, bool) {
	var named, sameGame, otherGames []Preset
	if preset, _, ok := declared(source); ok {
		named = []Preset{preset}
	}
	for _, other := range usualFirst() {
		if other.Game == p.Game {
			sameGame = append(sameGame, other)
		} else if couldBeFor(other, source) {
			otherGames = append(otherGames, other)
		}
	}
	for _, other := range slices.Concat(named, sameGame, otherGames) {
		if other.Name != p.Name && other.assembles([]sim.Source{source}, use) == 1 {
			return other, true
		}
	}
	return Preset{}, false
}

var (
	redcodeComment = regexp.MustCompile(`(?im)^\s*;(redcode|assert)`)
	comment        = regexp.MustCompile(`(?m)(;|//).*$`)
	// A mode, a modifier or a word that koth lacks.
	redcodeCode = regexp.MustCompile(`(?i)[$*<>{}]|[a-z]\.[abfxi]|` +
		`\b(spl|djn|jmn|seq|slt|mul|div|mod|nop|ldp|stp|org|equ|for)\b`)
)

// couldBeFor tells koth from Redcode, each of whose assemblers takes much that is
// only a slip in the other's language.
func couldBeFor(preset Preset, source sim.Source) bool {
	lines := strings.Join(source.Lines(), "\n")
	code := comment.ReplaceAllString(lines, "")
	isRedcode := redcodeComment.MatchString(lines) || redcodeCode.MatchString(code)
	switch preset.Game {
	case redcodeGame:
		return isRedcode
	case kothGame:
		return !isRedcode && !strings.Contains(code, ",")
	}
	return true
}

// assembles counts the sources that assemble under the preset's own numbers.
func (p Preset) assembles(sources []sim.Source, use sim.Use) (count int) {
	game, err := Spec{Rules: p.Name}.Open()
	if err != nil {
		return 0
	}
	for _, source := range sources {
		if _, _, err := game.Assemble(source, use); err == nil {
			count++
		}
	}
	return count
}
