package configs

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/tomlfile"
)

// A SettingError is a fault in one of the settings given to [ParseWith].
type SettingError struct {
	Setting string // as it was given
	Message string
}

func (e *SettingError) Error() string { return text.Line(e.Setting + ": " + e.Message) }

// A setting is one KEY=VALUE, laid over a config file.
type setting struct {
	typed, key, value string
}

var settingSyntax = regexp.MustCompile(`(?s)^\s*(\w+(?:\.\w+)?(?:\.[^=]*[^=\s])?)\s*=\s*(.*?)\s*$`)

func parseSettings(typed []string) ([]setting, error) {
	settings := make([]setting, len(typed))
	for i, one := range typed {
		parts := settingSyntax.FindStringSubmatch(one)
		if parts == nil {
			return nil, &SettingError{one, "a setting is KEY=VALUE, as in search.population=48"}
		}
		settings[i] = setting{typed: one, key: parts[1], value: parts[2]}
	}
	return settings, nil
}

// lastSetting finds the setting that decides a key.
func lastSetting(settings []setting, key string) (setting, bool) {
	for _, s := range slices.Backward(settings) {
		isSpelt := strings.EqualFold(strings.ReplaceAll(s.key, `"`, ""), key)
		if isSpelt || tomlfile.Has(sim.Source{Text: s.key + "=" + s.value}, key) { // or an inline table holds it
			return s, true
		}
	}
	return setting{}, false
}

func (s setting) errorf(format string, args ...any) error {
	return &SettingError{s.typed, fmt.Sprintf(format, args...)}
}

// apply decodes a setting as a config file of one line.
func (c *Config) apply(s setting) error {
	key, kind := s.key, tomlfile.SchemaOf(c).Kind(s.key)
	// An opponent's name has a dot of its own: hill.weights.Imp.red=2.
	if parts := strings.SplitN(key, ".", 3); len(parts) == 3 {
		key, kind = parts[0]+"."+parts[1]+`."`+quotable.Replace(unquote(parts[2]))+`"`, tomlfile.Number
	}
	line, err := toml.Marshal(map[string]any{"value": c.settingValue(s, kind)})
	if err != nil {
		return s.errorf("%v", err)
	}
	value, isPlain := strings.CutPrefix(string(line), "value = ")
	if !isPlain {
		value = s.value // an inline table
	}
	err = c.decode(sim.Source{Text: key + " = " + value})
	if fault, ok := errors.AsType[*sim.Error](err); ok {
		return s.errorf("%s", text.WithHint(fault.Message, fault.Fix))
	}
	return err
}

var quotable = strings.NewReplacer(`\`, `\\`, `"`, `\"`)

// settingValue reads a value as TOML, but does without the quotes that a shell strips.
func (c *Config) settingValue(s setting, kind tomlfile.Kind) any {
	value, isTOML := parseValue(s.value)
	switch kind {
	case tomlfile.Text:
		return c.fromWorkingFolder(s.key, unquote(s.value))
	case tomlfile.List:
		items := listItems(s.value)
		for i, item := range items {
			if word, isText := item.(string); isText {
				items[i] = c.fromWorkingFolder(s.key, word)
			}
		}
		return items
	case tomlfile.Whole, tomlfile.Number:
		if number, ok := parseNumber(unquote(s.value)); ok {
			return number
		}
	case tomlfile.Switch:
		if on, err := strconv.ParseBool(strings.ToLower(unquote(s.value))); err == nil {
			return on
		}
	}
	if isTOML {
		return value
	}
	return s.value
}

// parseNumber reads what seq, bc and printf write and TOML refuses: .5, 5., 007, and 1e6 as a whole number.
func parseNumber(typed string) (number any, ok bool) {
	if whole, err := strconv.ParseInt(typed, 10, 64); err == nil {
		return whole, true
	}
	const exactBelow = 1 << 53
	fraction, err := strconv.ParseFloat(typed, 64)
	if fraction == math.Trunc(fraction) && math.Abs(fraction) < exactBelow {
		return int64(fraction), err == nil
	}
	return fraction, err == nil
}

func parseValue(typed string) (value any, ok bool) {
	var line map[string]any
	err := toml.Unmarshal([]byte("value = "+typed), &line)
	return line["value"], err == nil && len(line) == 1
}

func unquote(typed string) string {
	value, _ := parseValue(typed)
	if word, isText := value.(string); isText {
		return word
	}
	return typed
}

// listItems reads ["a", "b"], [a, b], or one item without brackets.
func listItems(typed string) []any {
	value, _ := parseValue(typed)
	if items, isList := value.([]any); isList {
		return items
	}
	words := []string{typed}
	if strings.HasPrefix(typed, "[") && strings.HasSuffix(typed, "]") {
		words = strings.Split(typed[1:len(typed)-1], ",")
	}
	items := []any{}
	for _, word := range words {
		word = strings.TrimSpace(word)
		if word != "" {
			items = append(items, unquote(word))
		}
	}
	return items
}

var pathKeys = []string{
	"hill.warriors", "hill.validation", "search.start_from", "search.fragments", "search.parts", "search.require",
	"machine.ruleset",
}

// fromWorkingFolder keeps a setting's path from being taken as relative to the config file.
func (c *Config) fromWorkingFolder(key, value string) string {
	key = strings.ToLower(key)
	// A built-in map is named by a bare word.
	isPath := slices.Contains(pathKeys, key) || key == "machine.maps" && strings.ContainsAny(value, `./\`)
	if !isPath || value == "" || isBuiltin(value) || filepath.Dir(c.source.Name) == "." {
		return value
	}
	if absolute, err := filepath.Abs(value); err == nil {
		return absolute
	}
	return value
}
