// Package robots is the LiteralScraps game: two scripts drive robots on a map
// of tiles, turn by turn, until one side is destroyed or the turns run out.
//
// Package script holds the language, and internal/world the arena: a ruleset
// read from TOML, maps read from text, and every action and getter. A script is
// run in two ways. A replay walks its tree (internal/plain) and logs all that
// happens. An arena runs it compiled (internal/vm), logs nothing, and leaps to
// the turn limit once a battle comes back to a state that it has been in.
//
// A place is a map and an ordered pair of its teams of spawns, and each place
// gives two starts, one for each side moving first.
//
// The game's manual gives no costs, damage, patterns or tiles, so those are this
// project's own, and results are not checked against the real game.
package robots

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/internal/world"
	"github.com/evolve/evolve/sim/robots/script"
)

// Rules choose the ruleset, the maps and the limits.
type Rules struct {
	// Ruleset is the path of a TOML file that is read over [DefaultRuleset].
	Ruleset string `toml:"ruleset" json:"ruleset"`
	// Maps are names of built-in maps, or paths.
	Maps []string `toml:"maps" json:"maps"`
	// Cycles is how many turns each robot gets before the battle is a tie.
	Cycles int `toml:"cycles" json:"cycles"`
	// Length is the most nodes that an evolved script may have.
	Length int `toml:"length" json:"length"`
}

// Presets gives the built-in rules by name.
func Presets() map[string]Rules {
	return map[string]Rules{
		"robots": {Maps: []string{"yard", "pillars", "canal", "forge", "squads"}, Cycles: 50, Length: 500},
	}
}

// DefaultRuleset is the text of the built-in ruleset, which explains its keys.
func DefaultRuleset() string { return world.DefaultRuleset }

// A Game is the robots game under one set of rules.
type Game struct {
	rules   Rules
	ruleset *world.Ruleset
	places  []world.Place
}

var _ sim.Game = (*Game)(nil)

// New sets up a game. It gets the user's ruleset and maps from read, and from
// nowhere else.
func New(rules Rules, read func(path string) (sim.Source, error)) (*Game, error) {
	if err := rules.check(); err != nil {
		return nil, err
	}
	var source sim.Source
	var err error
	if rules.Ruleset != "" {
		if source, err = read(rules.Ruleset); err != nil {
			return nil, sim.RuleErrorf("ruleset", "cannot be read: %w", err)
		}
	}
	game := &Game{rules: rules}
	if game.ruleset, err = world.ReadRuleset(source); err != nil {
		return nil, err
	}
	for _, name := range rules.Maps {
		if source, err = findMap(name, read); err != nil {
			return nil, err
		}
		board, err := world.ReadBoard(source, game.ruleset)
		if err != nil {
			return nil, err
		}
		game.places = append(game.places, board.Places()...)
	}
	return game, nil
}

func (r Rules) check() error {
	const shortest, mostMaps = 10, 1000
	switch {
	case r.Cycles < 1 || r.Cycles > 10_000:
		return sim.RuleErrorf("cycles", "is %d, but must be from 1 to 10,000", r.Cycles)
	case r.Length < shortest || r.Length > script.MaxNodes:
		return sim.RuleErrorf("length", "is %d, but must be from %d to 10,000", r.Length, shortest)
	case len(r.Maps) == 0 || len(r.Maps) > mostMaps:
		return sim.RuleErrorf("maps", "names %d maps, but must name from 1 to 1,000", len(r.Maps))
	}
	return nil
}

func findMap(name string, read func(path string) (sim.Source, error)) (sim.Source, error) {
	if source, ok := world.BuiltinMap(strings.ToLower(name)); ok {
		return source, nil
	}
	source, err := read(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		maps := strings.Join(world.BuiltinMaps(), ", ")
		return source, sim.RuleErrorf("maps", "names %q, which is neither a file nor a built-in map (%s)", name, maps)
	case err != nil:
		return source, sim.RuleErrorf("maps", "names a file that cannot be read: %w", err)
	}
	return source, nil
}

// Rules gives the rules that the game was made with.
func (g *Game) Rules() Rules { return g.rules }

// TileCodes lists the codes that get_tile_type can give. It is read-only.
func (g *Game) TileCodes() []string { return g.ruleset.TileCodes() }

// UsesPerTurn is how often a robot with all its points can pay for an action, up to 100.
func (g *Game) UsesPerTurn(action script.Builtin) int {
	uses := uint8(0)
	for points := g.ruleset.ActionPoints; uses < 100; uses++ {
		points -= g.ruleset.Actions[action].Price(uses)
		if points < 0 {
			break
		}
	}
	return int(uses)
}

// Starts is the same for every pair.
func (g *Game) Starts(_, _ sim.Warrior) int { return 2 * len(g.places) }

// DescribeStart reads "map yard, spawn A against B, moving first".
func (g *Game) DescribeStart(_, _ sim.Warrior, start int) string {
	place := g.places[start/2]
	return fmt.Sprintf("map %s, spawn %c against %c, moving %s",
		place.Board.Name, place.Teams[0].Letter, place.Teams[1].Letter, [2]string{"first", "second"}[start%2])
}

// Series is nil: no battle affects another.
func (g *Game) Series(_, _ sim.Warrior) []int { return nil }

func (g *Game) newWorld() *world.World { return &world.World{Rules: g.ruleset, Rounds: g.rules.Cycles} }
