package games

import (
	"cmp"
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/evolve/evolve/sim"
)

// The values of [Preset.Game] whose files share their endings.
const (
	kothGame    = "koth"
	redcodeGame = "Redcode"
)

// Endings lists those of every game's warriors.
func Endings() []string {
	var endings []string
	for _, preset := range presets {
		endings = append(endings, preset.Endings...)
	}
	slices.Sort(endings)
	return slices.Compact(endings)
}

// A Guess is the rules that some warriors seem to be written for.
type Guess struct {
	Preset
	// Reason is the evidence: "the ;redcode-nano line of a.red".
	Reason string
	files  int // that say so
}

// GuessRules goes by ;redcode lines and the files' endings. Of the rules that they
// point to, it takes the most often named that assembles most of the files. It
// finds nothing where most of the files are koth's.
func GuessRules(sources []sim.Source) (Guess, bool) {
	guesses := evidence(sources)
	if len(guesses) == 0 {
		return Guess{}, false
	}
	const sampleSize = 40
	var sample []sim.Source
	for i := 0; i < len(sources); i += len(sources)/sampleSize + 1 {
		sample = append(sample, sources[i])
	}
	fits := func(preset Preset) bool { return 2*preset.assembles(sample, sim.Use{}) > len(sample) }
	for _, guess := range guesses {
		if fits(guess.Preset) {
			return guess, true
		}
	}
	// On many hills the line names only the dialect, and an ;assert gives the size.
	if source, found := guesses[0].failedAssert(sample); found {
		for _, preset := range usualFirst() {
			if preset.Game == redcodeGame && fits(preset) {
				return Guess{Preset: preset, Reason: "the ;assert of " + source.Name}, true
			}
		}
	}
	koth, _ := Find(kothGame) // it is always there
	return guesses[0], !fits(koth)
}

// failedAssert finds a source whose first fault is at an ;assert.
func (p Preset) failedAssert(sources []sim.Source) (sim.Source, bool) {
	game, err := Spec{Rules: p.Name}.Open()
	if err != nil {
		return sim.Source{}, false
	}
	for _, source := range sources {
		_, _, err := game.Assemble(source, sim.Use{})
		if fault, ok := errors.AsType[*sim.Error](err); ok && redcodeComment.MatchString(fault.Quote) {
			return source, true
		}
	}
	return sim.Source{}, false
}

// evidence lists the rules that the sources point to, the most often named first.
func evidence(sources []sim.Source) []Guess {
	var guesses []Guess
	for _, source := range sources {
		preset, line, found := declared(source)
		reason := "the " + line + " line of " + source.Name
		if line == "" {
			preset, found = byEnding(source.Name)
			reason = "the ending of " + source.Name
		} else if !found {
			preset, found = usualFirst()[0], true
		}
		if at := slices.IndexFunc(guesses, func(g Guess) bool { return g.Name == preset.Name }); at >= 0 {
			guesses[at].files++
		} else if found {
			guesses = append(guesses, Guess{preset, reason, 1})
		}
	}
	slices.SortStableFunc(guesses, func(a, b Guess) int { return b.files - a.files })
	return guesses
}

var redcodeLine = regexp.MustCompile(`(?i)(?:^|[\r\n])[ \t]*(;redcode(?:-(\w{1,20}))?)`)

// otherHillNames are what some hills call the rules of a preset.
var otherHillNames = map[string]string{"b": "94b", "x": "94x", "94lp": "lp", "94tiny": "tiny", "94nano": "nano"}

// declared gives a source's ;redcode line, if it has one, and the rules that it names, if we have them.
func declared(source sim.Source) (preset Preset, line string, known bool) {
	parts := redcodeLine.FindStringSubmatch(source.Text)
	if parts == nil {
		return Preset{}, "", false
	}
	hill := strings.ToLower(parts[2])
	preset, err := Find(cmp.Or(otherHillNames[hill], hill))
	if err != nil || preset.Game != redcodeGame {
		return Preset{}, parts[1], false
	}
	return preset, parts[1], true
}

// byEnding finds the first preset of the only game whose files end so.
func byEnding(path string) (Preset, bool) {
	for _, preset := range presets {
		sharesEndings := preset.Game == kothGame || preset.Game == redcodeGame
		if !sharesEndings && slices.Contains(preset.Endings, strings.ToLower(filepath.Ext(path))) {
			return preset, true
		}
	}
	return Preset{}, false
}

// usualFirst lists the presets with 94 first, since Redcode that does not say is most likely for it.
func usualFirst() []Preset {
	at := slices.IndexFunc(presets, func(p Preset) bool { return p.Name == "94" })
	return slices.Concat(presets[at:at+1], presets[:at], presets[at+1:])
}
