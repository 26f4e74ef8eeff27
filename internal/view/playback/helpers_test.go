package playback

import (
	"strings"
	"testing"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/internal/setup/games"
	"github.com/evolve/evolve/internal/testkit"
	"github.com/evolve/evolve/sim"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openGame(t testing.TB, rules string) sim.Game {
	t.Helper()
	game, err := games.Spec{Rules: rules}.Open()
	check(t, err)
	return game
}

func builtinHill(t testing.TB, rules string, game sim.Game) (hill []sim.Warrior) {
	t.Helper()
	config, err := configs.Default(rules)
	check(t, err)
	sources, err := config.BuiltinHill()
	check(t, err)
	for _, source := range sources {
		hill = append(hill, testkit.Assemble(t, game, source))
	}
	return hill
}

// lineUpOf assembles the warriors a, b and so on, whose lines "|" separates.
func lineUpOf(t testing.TB, game sim.Game, texts ...string) (LineUp, *Narrator) {
	t.Helper()
	var programs []sim.Warrior
	var warriors []Warrior
	for i, text := range texts {
		source := sim.Source{Name: string(rune('a' + i)), Text: strings.ReplaceAll(text, "|", "\n")}
		programs = append(programs, testkit.Assemble(t, game, source))
		warriors = append(warriors, NewWarrior(game, source.Name, programs[i], source, sim.Use{}))
	}
	lineUp, err := NewLineUp(game, programs)
	check(t, err)
	return lineUp, NewNarrator(warriors, lineUp.Replay(0))
}

const vm42Header = `.name "x"|.comment ""|`
