package setup

import (
	"fmt"

	"github.com/pelletier/go-toml/v2"

	"github.com/evolve/evolve/internal/setup/games"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/melee"
)

// SetPlayers changes the rules to seat that many warriors, in a game that has melees.
func (r *Rules) SetPlayers(players int) error {
	if game, ok := melee.Unwrap(r.Game).(sim.Melee); !ok || game.Players() == players {
		return nil
	}
	if err := toml.Unmarshal(fmt.Appendf(nil, "players = %d", players), r.Config.Machine); err != nil {
		return err
	}
	game, err := r.Preset.New(r.Config.Machine, games.Spec{Files: r.files}.Read)
	if err != nil {
		return fmt.Errorf("%s cannot seat %d warriors: %w", r.Preset.Name, players, err)
	}
	r.Game = game
	return nil
}

// addCompanions gives a hill's entrants the companions that they have in a melee.
// Those become part of an entrant's code, so a stored run never has to choose them again.
func (r *Rules) addCompanions(hill []runs.Entrant, warriors []sim.Warrior) {
	for i, opponent := range melee.Opponents(r.Game, warriors) {
		hill[i].Code = opponent.Code()
	}
}
