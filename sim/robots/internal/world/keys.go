package world

import (
	"maps"
	"reflect"
	"regexp"
	"slices"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/robots/script"
	"github.com/evolve/evolve/sim/tomlfile"
)

// A schema gives each key of a table a value of the type that it takes, which
// is a schema for a table within.
type schema = map[string]any

var tileCode = regexp.MustCompile(`^[A-Z]{2}$`)

// checkKeys finds unknown keys and values of the wrong type. A struct cannot say
// which keys are known, since each kind of action has its own.
func checkKeys(source sim.Source, document map[string]any) error {
	actions, tiles := schema{}, schema{}
	for action := range script.Actions {
		actions[action.String()] = actionSchema(action)
	}
	coded, _ := document["tiles"].(map[string]any)
	for _, code := range slices.Sorted(maps.Keys(coded)) {
		if !tileCode.MatchString(code) {
			return tomlfile.Errorf(source, "tiles."+code, "a tile's code is two capital letters, not %q", code)
		}
		tiles[code] = schema{
			"name": "", "blocks_robots": true, "blocks_shots": true, "damage": whole, "causes": "", "cures": "",
			"becomes": "", "cover": whole, "dug": "", "takes_trap": true,
		}
	}
	return checkTable(source, "", document, schema{
		"health": whole, "action_points": whole, "friendly_fire": true, "steps": whole, "call_depth": whole,
		"overheat":      schema{"turns": whole, "damage": whole},
		"short_circuit": schema{"turns": whole, "action_points": whole},
		"actions":       actions, "tiles": tiles,
	})
}

const whole = int64(0)

func actionSchema(action script.Builtin) schema {
	keys := schema{"cost": whole, "repeat_cost": whole}
	switch action {
	case script.MoveForward, script.MoveBackward, script.Jump, script.Dash:
		keys["range"] = whole
	case script.Heal:
		keys["health"] = whole
	case script.PlaceTrap:
		keys["tile"] = ""
	case script.Grenade:
		keys["throw"] = whole
	}
	if action.IsAttack() {
		maps.Copy(keys, schema{
			"damage": whole, "pattern": "", "range": whole, "tiles": []any{}, "through_walls": true,
			"push": whole, "causes": "", "self_hit": true,
		})
	}
	return keys
}

var kindNames = map[reflect.Kind]string{
	reflect.Int64: "a whole number", reflect.Bool: "true or false", reflect.String: "text in quotes",
	reflect.Slice: "a list of [ahead, right] pairs", reflect.Map: "a table",
}

func checkTable(source sim.Source, prefix string, table map[string]any, known schema) error {
	for _, name := range slices.Sorted(maps.Keys(table)) {
		key := prefix + name
		example, ok := known[name]
		if !ok {
			fault := tomlfile.Errorf(source, key, "unknown key %q", key)
			if closest := text.Closest(name, slices.Sorted(maps.Keys(known))); closest != "" {
				return fault.WithFix("did you mean %q?", prefix+closest)
			}
			return fault
		}
		if wanted := reflect.TypeOf(example); reflect.TypeOf(table[name]) != wanted || hasBadPair(table[name]) {
			return tomlfile.Errorf(source, key, "%s must be %s", key, kindNames[wanted.Kind()])
		}
		if inner, ok := example.(schema); ok {
			if err := checkTable(source, key+".", table[name].(map[string]any), inner); err != nil {
				return err
			}
		}
	}
	return nil
}

// hasBadPair reports whether a value is a list of anything but pairs of whole numbers.
func hasBadPair(value any) bool {
	list, _ := value.([]any)
	return slices.ContainsFunc(list, func(item any) bool {
		pair, _ := item.([]any)
		isWhole := func(number any) bool { return reflect.TypeOf(number) == reflect.TypeOf(whole) }
		return len(pair) != 2 || !isWhole(pair[0]) || !isWhole(pair[1])
	})
}
