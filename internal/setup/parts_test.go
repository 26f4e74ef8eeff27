package setup

import (
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/sim"
)

func TestPartsMayNameSomeOfTheLibrary(t *testing.T) {
	load := func(parts string) (names []string, err error) {
		rules := must(OpenRules(must(configs.ParseWith(sim.Source{Name: "elsewhere/c.toml"}, "94nop", []string{"search.parts=" + parts}))))
		inputs, err := rules.Inputs(func(string) {})
		for _, part := range storedLibrary(inputs).Sources {
			names = append(names, strings.TrimPrefix(part.Name, "@builtin/"))
		}
		return names, err
	}
	names, err := load(`["@builtin/clears/", "@builtin/vampires/vampire.red"]`)
	if want := []string{"clears/gate-clear.red", "clears/stun-then-kill.red", "vampires/vampire.red"}; !slices.Equal(names, want) {
		t.Errorf("got %q (%v), want %q", names, err, want)
	}
	if _, err := load(`["@builtin/clear"]`); err == nil || !strings.Contains(err.Error(), `is called "@builtin/clear"`) {
		t.Errorf("half of a folder's name gives %v", err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
