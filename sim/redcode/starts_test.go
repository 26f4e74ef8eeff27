package redcode

import (
	"strings"
	"testing"
)

func TestOffsetsAndRoundsOutOfRangeAreRefused(t *testing.T) {
	game := mustGame(t, Presets()["nano"])
	imp := assemble(t, game, impSource)
	for _, c := range []struct {
		rounds, offset int
		want           string
	}{
		{1, 4, "offset is 4, and must be from 5 to 75"},
		{1, 76, "offset is 76, and must be from 5 to 75"},
		{0, 5, "rounds is 0"},
		{maxRounds + 1, 5, "10,000,000"},
	} {
		if _, err := game.PlayRounds(t.Context(), imp, imp, c.rounds, c.offset); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}

func TestTheLastStartIsTheLastOffsetMovingSecond(t *testing.T) {
	game := mustGame(t, Presets()["94nop"])
	if got, want := game.DescribeStart(nil, nil, game.Starts(nil, nil)-1), "offset 7900, moving second"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
