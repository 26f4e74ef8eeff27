package web

import (
	"slices"
	"strings"
	"testing"

	"github.com/evolve/evolve/internal/report"
)

func TestAChampionIsReplayedWithItsExportedSource(t *testing.T) {
	t.Parallel()
	for rules, cycles := range map[string]string{"koth": "200", "nano": "200", "vm42": "2000"} {
		f := newFixture(t, rules, nil, "[machine]", "cycles = "+cycles)
		f.searchTo(t, 0)
		account, err := report.ReadAccount(t.Context(), f.store, 1, 0, 1)
		check(t, err)
		m, err := storedMatch(t.Context(), f.store, pairKey{1, account.ChampionID, 1})
		check(t, err)
		champion := m.sides(0)[0]
		if got := strings.Join(champion.Source, "\n"); got != account.File || !slices.Contains(champion.HasCode(), true) {
			t.Errorf("%s: the replay has\n%s\nwith code at %v, and the export\n%s", rules, got, champion.HasCode(), account.File)
		}
	}
}
