package robots

import (
	"regexp"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/script"
)

func manual(t *testing.T) string {
	t.Helper()
	return testkit.Source(t, testkit.Shared(t, "games/robots/manual.fr.txt")).Text
}

// manualExamples finds the definitions in the manual's prose. A function goes
// with the entry point that follows it, and is given one if there is none.
func manualExamples(text string) (examples []string) {
	opening := regexp.MustCompile(`(my_turn|def (\w+)(\(\w+\))?) \{`)
	pending := ""
	for match := opening.FindStringSubmatchIndex(text); match != nil; match = opening.FindStringSubmatchIndex(text) {
		end := match[1]
		for depth := 1; depth > 0; end++ {
			depth += map[byte]int{'{': 1, '}': -1}[text[end]]
		}
		pending += text[match[0]:end] + "\n"
		if isEntry := match[4] < 0; isEntry {
			examples, pending = append(examples, pending), ""
		} else if !strings.HasPrefix(strings.TrimSpace(text[end:]), "my_turn") {
			examples, pending = append(examples, pending+"my_turn { say("+text[match[4]:match[5]]+"()) }"), ""
		}
		text = text[end:]
	}
	return examples
}

// deeds lists the actions in a log, and what was said.
func deeds(log string) string {
	var done []string
	for _, match := range regexp.MustCompile(`action A1: (says: .*|\w+)`).FindAllStringSubmatch(log, -1) {
		done = append(done, match[1])
	}
	return strings.Join(done, ", ")
}

func TestManualExamples(t *testing.T) {
	const step, twoSteps, threeSteps = "move_forward", "move_forward, move_forward", "move_forward, move_forward, move_forward"
	// What each example does, in the manual's order: with the enemy far off, and with it in front.
	want := [][2]string{
		{"says: Ready, move_forward, sword_swing", "says: Ready, move_forward, sword_swing"},
		{step, "sword_swing"},
		{step, "sword_swing"},
		{"", "sword_swing"},
		{step, step},
		{step, step},
		{twoSteps, twoSteps},
		{twoSteps, twoSteps},
		{"says: Hello", "says: Hello"},
		{"says: Position checked", "says: Position checked"},
		{step, "sword_swing"},
		{twoSteps, twoSteps},
		{threeSteps, threeSteps + ", " + step}, // blocked, it tries until its points are gone
		{twoSteps, twoSteps},
		{threeSteps, threeSteps + ", " + step},
		{"says: 0", "says: 1"},
	}
	examples := manualExamples(manual(t))
	if len(examples) != len(want) {
		t.Fatalf("found %d examples, not %d", len(examples), len(want))
	}
	for i, example := range examples {
		for j, grid := range []string{"A1 FL FL FL FL FL B1", "A1 B1"} {
			if got := deeds(firstTurns(t, grid, example, 1)); got != want[i][j] {
				t.Errorf("on %s\n%s\ndoes %q, not %q", grid, example, got, want[i][j])
			}
		}
	}
}

func TestTheManualsListsAreAllKnown(t *testing.T) {
	text := manual(t)
	for builtin := range script.Builtins {
		if !regexp.MustCompile(`\b` + builtin.String() + `\b`).MatchString(text) {
			t.Errorf("%s is not in the manual", builtin)
		}
	}
	lists := regexp.MustCompile(`(?m)^• (?:Mouvement|Attaque|Support|Terrain|Francais|Espagnol) : (.*)\.$`).FindAllStringSubmatch(text, -1)
	count := 0
	for _, list := range lists {
		for word := range strings.SplitSeq(list[1], ", ") {
			count++
			accepted := false
			for _, use := range []string{"my_turn { @() }", "my_turn { @(1) }", "@ {}", "@ f {} my_turn {}", "my_turn { @(1) {} }"} {
				_, _, err := script.Parse(sim.Source{Text: strings.ReplaceAll(use, "@", word)})
				accepted = accepted || err == nil
			}
			if !accepted {
				t.Errorf("%s is not known", word)
			}
		}
	}
	if count != 26+2*12 {
		t.Errorf("found %d words", count)
	}
}
