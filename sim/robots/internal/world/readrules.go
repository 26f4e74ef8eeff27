package world

import (
	"cmp"
	_ "embed"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/script"
	"github.com/evolve/evolve/sim/tomlfile"
)

// DefaultRuleset is the text of the built-in ruleset.
//
//go:embed ruleset.toml
var DefaultRuleset string

// The limits of a ruleset.
const (
	maxPoints = 100 // so that the uses of an action with a rising cost fit a byte
	maxHealth = 1_000_000
	maxTiles  = 64
)

// rulesetFile is the shape of the TOML.
type rulesetFile struct {
	Ruleset
	ActionNamed map[string]Action `toml:"actions"`
	TileCoded   map[string]Tile   `toml:"tiles"`
}

// ReadRuleset reads a ruleset over the built-in one, so empty text changes nothing.
func ReadRuleset(source sim.Source) (*Ruleset, error) {
	var builtin, changes map[string]any
	if err := tomlfile.Peek(source, &changes); err != nil {
		return nil, err
	}
	if err := checkKeys(source, changes); err != nil {
		return nil, err
	}
	// Decoding one file after the other would let an inline table drop the keys that it lacks.
	if err := toml.Unmarshal([]byte(DefaultRuleset), &builtin); err != nil {
		return nil, err
	}
	merged, err := toml.Marshal(overlay(builtin, changes))
	if err != nil {
		return nil, err
	}
	var file rulesetFile
	if err := toml.Unmarshal(merged, &file); err != nil {
		return nil, err
	}
	r := &rulesetReader{source: source, rules: &file.Ruleset}
	r.readNumbers()
	r.readTiles(file.TileCoded)
	for action := range script.Actions {
		r.rules.Actions[action] = file.ActionNamed[action.String()]
		r.readAction(action)
	}
	if r.fault != nil {
		return nil, r.fault
	}
	return r.rules, nil
}

func overlay(table, changes map[string]any) map[string]any {
	for key, change := range changes {
		if inner, ok := table[key].(map[string]any); ok {
			change = overlay(inner, change.(map[string]any))
		}
		table[key] = change
	}
	return table
}

// A rulesetReader checks the values of a decoded file, and fills in what is
// derived from them. It keeps the first fault.
type rulesetReader struct {
	source sim.Source
	rules  *Ruleset
	fault  *sim.Error
}

func (r *rulesetReader) fail(key, format string, args ...any) {
	if r.fault == nil {
		r.fault = tomlfile.Errorf(r.source, key, format, args...)
	}
}

func (r *rulesetReader) inRange(key string, value, least, most int) {
	if value < least || value > most {
		r.fail(key, "%s is %d, but must be from %d to %d", key, value, least, most)
	}
}

// oneOf gives the index of a value among the choices, whatever its letter case.
func (r *rulesetReader) oneOf(key, value string, choices []string) int {
	index := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, value) })
	if index < 0 {
		r.fail(key, "%s is %q, but must be one of %q", key, value, choices)
	}
	return max(index, 0)
}

func (r *rulesetReader) readNumbers() {
	r.inRange("health", r.rules.Health, 1, maxHealth)
	r.inRange("action_points", r.rules.ActionPoints, 1, maxPoints)
	r.inRange("steps", r.rules.Steps, 1, 100_000)
	r.inRange("call_depth", r.rules.CallDepth, 1, sim.MaxNesting)
	r.inRange("overheat.turns", r.rules.Overheat.Turns, 0, 1000)
	r.inRange("overheat.damage", r.rules.Overheat.Damage, 0, maxHealth)
	r.inRange("short_circuit.turns", r.rules.ShortCircuit.Turns, 0, 1000)
	r.inRange("short_circuit.action_points", r.rules.ShortCircuit.ActionPoints, 0, maxPoints)
}

func (r *rulesetReader) readTiles(coded map[string]Tile) {
	rules, codes := r.rules, slices.Sorted(maps.Keys(coded))
	if len(codes) > maxTiles {
		r.fail("tiles", "there are %d tiles, over the limit of %d", len(codes), maxTiles)
		codes = nil
	}
	rules.Words, rules.WordOf = slices.Concat(fixedWords[:], codes), map[string]Word{}
	for word, spelling := range rules.Words {
		rules.WordOf[spelling] = Word(word)
	}
	for _, code := range codes {
		tile, key := coded[code], "tiles."+code+"."
		tile.Code, tile.Name = code, text.Clip(text.Line(cmp.Or(tile.Name, code)), 40)
		r.inRange(key+"damage", tile.Damage, 0, maxHealth)
		r.inRange(key+"cover", tile.Cover, 0, maxHealth)
		tile.causes = status(r.oneOf(key+"causes", tile.Causes, statusNames))
		tile.cures = status(r.oneOf(key+"cures", tile.Cures, statusNames))
		tile.becomes = uint8(r.oneOf(key+"becomes", cmp.Or(tile.Becomes, code), codes))
		tile.dug = uint8(r.oneOf(key+"dug", cmp.Or(tile.Dug, code), codes))
		tile.inert = tile.Damage == 0 && tile.Causes == "" && tile.Cures == "" && tile.Becomes == ""
		rules.Tiles = append(rules.Tiles, tile)
	}
}

func (r *rulesetReader) readAction(builtin script.Builtin) {
	action, key := &r.rules.Actions[builtin], "actions."+builtin.String()+"."
	r.inRange(key+"cost", action.Cost, 0, maxPoints)
	r.inRange(key+"repeat_cost", action.RepeatCost, 0, maxPoints)
	r.inRange(key+"range", action.Range, 0, maxSide)
	r.inRange(key+"throw", action.Throw, 0, maxSide)
	r.inRange(key+"push", action.Push, 0, maxSide)
	r.inRange(key+"damage", action.Damage, 0, maxHealth)
	r.inRange(key+"health", action.Health, 0, maxHealth)
	if builtin == script.PlaceTrap {
		action.tile = uint8(r.oneOf(key+"tile", action.Tile, r.rules.TileCodes()))
	}
	if !builtin.IsAttack() {
		return
	}
	action.causes = status(r.oneOf(key+"causes", action.Causes, statusNames))
	action.pattern = pattern(r.oneOf(key+"pattern", action.Pattern, patternNames))
	switch {
	case (action.pattern == throwPattern) != (builtin == script.Grenade):
		r.fail(key+"pattern", `the pattern "throw-point" belongs to grenade, the one action that takes a target`)
	case action.pattern != areaPattern && action.Range == 0:
		r.fail(key+"range", "%s needs a range, since its pattern is %q", builtin, action.Pattern)
	case action.pattern != beamPattern && len(action.Tiles) == 0:
		r.fail(key+"tiles", "%s needs tiles, since its pattern is %q", builtin, action.Pattern)
	case action.Throw > action.Range:
		r.fail(key+"throw", "%sthrow is %d, beyond the range of %d", key, action.Throw, action.Range)
	}
	for _, offset := range action.Tiles {
		if slices.Min(offset) < -areaRadius || slices.Max(offset) > areaRadius {
			r.fail(key+"tiles", "%stiles holds %v, but each number must be from -7 to 7", key, offset)
			return
		}
		action.area[offset[0]+areaRadius] |= 1 << (offset[1] + areaRadius)
	}
}
