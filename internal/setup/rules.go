package setup

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/evolve/evolve/configs"
	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/genome"
	"github.com/evolve/evolve/internal/setup/games"
	"github.com/evolve/evolve/runs"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/melee"
)

// Rules are a config and the game that it sets up.
type Rules struct {
	Config *configs.Config
	Preset games.Preset
	Game   sim.Game
	// files are those that the machine names.
	files map[string][]byte
	// AllWarnings shows each warning about a collection's files, in place of one line for them all.
	AllWarnings bool

	// Operators are a program's own, which join the codec's.
	Operators []genome.Operator
	// knownCodec is that of the one run that these rules serve. Checking its parts takes a while.
	knownCodec genome.Codec
}

// OpenRules sets up a config's game, reading the files that its machine names.
func OpenRules(config *configs.Config) (*Rules, error) { return OpenRulesWith(config, nil) }

// OpenRulesWith is [OpenRules], with stored files in place of those at the same paths.
func OpenRulesWith(config *configs.Config, stored map[string][]byte) (*Rules, error) {
	files := map[string][]byte{}
	return openRules(config, files, func(path string) (sim.Source, error) {
		if content, found := stored[path]; found {
			files[path] = content
			return sim.Source{Name: path, Text: string(content)}, nil
		}
		source, err := sim.ReadSource(config.Path(path))
		files[path] = []byte(source.Text)
		return source, err
	})
}

// StoredRules sets up the game of a stored run, and reads that run's inputs.
func StoredRules(ctx context.Context, store *runs.Store, run runs.Run) (*Rules, runs.Inputs, error) {
	inputs, err := store.Inputs(ctx, run.ID)
	if err != nil {
		return nil, inputs, err
	}
	rules, err := storedRules(fmt.Sprintf("the config of run %d", run.ID), run.Config, inputs)
	return rules, inputs, err
}

func storedRules(name, text string, inputs runs.Inputs) (*Rules, error) {
	config, err := StoredConfig(sim.Source{Name: name, Text: text})
	if err != nil {
		return nil, err
	}
	return openRules(config, inputs.Files, games.Spec{Files: inputs.Files}.Read)
}

func openRules(config *configs.Config, files map[string][]byte, read games.Reader) (*Rules, error) {
	preset, err := games.Find(config.Rules)
	if err != nil {
		return nil, err
	}
	game, err := preset.New(config.Machine, read)
	if _, placed := errors.AsType[*sim.Error](err); placed {
		return nil, err
	} else if fault, ok := errors.AsType[*sim.RuleError](err); ok {
		return nil, config.Errorf("machine."+fault.Key, "%v", err)
	} else if err != nil {
		return nil, config.Errorf("machine", "%v", err)
	}
	return &Rules{Config: config, Preset: preset, Game: game, files: files}, nil
}

// Judge scores warriors on this machine's cores.
func (r *Rules) Judge(workers int) fitness.Judge {
	return fitness.Judge{Game: r.Game, Runner: fitness.NewPool(r.Game, workers)}
}

// Hill seats the entrants that still have one of the roles. It is nil if none has.
func (r *Rules) Hill(entrants []runs.Entrant, roles ...runs.Role) (*fitness.Hill, error) {
	opponents, err := r.Opponents(entrants, roles...)
	if len(opponents) == 0 {
		return nil, err
	}
	return fitness.NewHill(opponents, r.Config.Fitness.Objective), nil
}

// Opponents decodes the entrants that still have one of the roles.
func (r *Rules) Opponents(entrants []runs.Entrant, roles ...runs.Role) ([]fitness.Opponent, error) {
	var opponents []fitness.Opponent
	for _, entrant := range entrants {
		if entrant.Retired || !slices.Contains(roles, entrant.Role) {
			continue
		}
		warrior, err := r.Game.Decode(entrant.Code)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", entrant.Name, err)
		}
		opponent := fitness.Opponent{
			Name: entrant.Name, Warrior: warrior, Weight: entrant.Weight, Group: entrant.Group,
			Sparring: entrant.Role == runs.Sparring, RankWeight: entrant.RankWeight,
		}
		if r.Config.Fitness.Objective.Ranked() {
			opponent.Standing = &fitness.Standing{Rank: entrant.RankScore, RankReach: entrant.RankReach}
		}
		opponents = append(opponents, opponent)
	}
	return opponents, nil
}

// WarriorsOf gives the opponents themselves, without their companions in a melee.
func WarriorsOf(opponents []fitness.Opponent) []sim.Warrior {
	warriors := make([]sim.Warrior, len(opponents))
	for i, opponent := range opponents {
		warriors[i] = melee.Member(opponent.Warrior)
	}
	return warriors
}

// Simplify removes a warrior's dead code, in a game that can prove it dead.
func (r *Rules) Simplify(warrior sim.Warrior) sim.Warrior {
	if simplifier, ok := r.Game.(sim.Simplifier); ok {
		return simplifier.Simplify(warrior)
	}
	return warrior
}
