package configs

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/evolve/evolve/internal/setup/games"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/tomlfile"
)

// Default is the config of the named rules alone.
func Default(rules string) (*Config, error) { return Parse(sim.Source{}, rules) }

// Parse reads a config. Rules that are not empty replace the ones it names, and
// with neither they are koth.
func Parse(source sim.Source, rules string) (*Config, error) { return ParseWith(source, rules, nil) }

// ParseWith is like [Parse], and lays settings such as "search.population=48" over
// the file, in order. Text needs no quotes, nor a list of one item its brackets.
// A path in a setting is relative to the working folder. A fault in a setting is
// a [*SettingError].
func ParseWith(source sim.Source, rules string, settings []string) (*Config, error) {
	parsed, err := parseSettings(settings)
	if err != nil {
		return nil, err
	}
	preset, err := findPreset(source, rules, parsed)
	if err != nil {
		return nil, err
	}
	config := defaults(preset)
	config.source, config.settings = source, parsed
	if err := config.decode(source); err != nil {
		return nil, err
	}
	for _, setting := range parsed {
		if err := config.apply(setting); err != nil {
			return nil, err
		}
	}
	config.deriveDefaults(preset)
	if err := config.Check(); err != nil {
		return nil, err
	}
	return config, nil
}

// findPreset takes the rules from the argument, or else a setting, or else the file.
func findPreset(source sim.Source, rules string, settings []setting) (games.Preset, error) {
	var head struct {
		Rules any `toml:"rules"` // 94 and 88 look like numbers
	}
	if err := tomlfile.Peek(source, &head); err != nil {
		return games.Preset{}, err
	}
	if rules != "" {
		return games.Find(rules)
	}
	named := fmt.Sprint(cmp.Or(head.Rules, any("koth")))
	if setting, ok := lastSetting(settings, "rules"); ok {
		named = unquote(setting.value)
	}
	preset, err := games.Find(named)
	if err != nil {
		err = (&Config{source: source, settings: settings}).Errorf("rules", "%v", err)
	}
	return preset, err
}

// decode lays a file's keys over c's, all but the rules.
func (c *Config) decode(source sim.Source) error {
	var head struct {
		Search struct {
			Time any `toml:"time"`
		} `toml:"search"`
	}
	if err := tomlfile.Peek(source, &head); err != nil {
		return err
	}
	if _, isText := head.Search.Time.(string); !isText && head.Search.Time != nil {
		return tomlfile.Errorf(source, "search.time", `time must be in quotes, with its unit: "90s" or "10m"`)
	}
	// Machine has no type of its own, so this decoding replaces it with a map, and the next fills c's.
	file := struct {
		Rules   any      `toml:"rules"`
		Hill    *Hill    `toml:"hill"`
		Search  *Search  `toml:"search"`
		Fitness *Fitness `toml:"fitness"`
		Storage *Storage `toml:"storage"`
		Machine any      `toml:"machine"`
	}{Hill: &c.Hill, Search: &c.Search, Fitness: &c.Fitness, Storage: &c.Storage, Machine: c.Machine}
	if err := tomlfile.Decode(source, &file); err != nil {
		return err
	}
	return tomlfile.DecodeTable(source, tomlfile.SchemaOf(c), "machine", c.Machine)
}

// Errorf describes a fault at a key, such as "hill.warriors".
func (c *Config) Errorf(key, format string, args ...any) error {
	if setting, ok := lastSetting(c.settings, key); ok {
		return setting.errorf(format, args...)
	}
	if c.source.Name == "" {
		return fmt.Errorf(format, args...)
	}
	return tomlfile.Errorf(c.source, key, format, args...)
}

// isSet reports whether the file or a setting gives a key.
func (c *Config) isSet(key string) bool {
	_, bySetting := lastSetting(c.settings, key)
	return bySetting || tomlfile.Has(c.source, key)
}

// deriveDefaults fills in the defaults that depend on other keys.
func (c *Config) deriveDefaults(preset games.Preset) {
	unset := func(key string) bool { return !c.isSet(key) }
	lower(&c.Fitness.Objective)
	lower(&c.Fitness.Ranking)
	lower(&c.Search.Model)
	lower(&c.Search.Selection)
	lower(&c.Fitness.Finish)
	follow := func(key string, value *int, fitting int, cause string) {
		if unset(key) && *value != fitting {
			c.notes = append(c.notes, fmt.Sprintf("%s is %d, not %d, because of %s", key, fitting, *value, cause))
			*value = fitting
		}
	}
	s, size := &c.Search, c.Search.Population/max(c.Search.Islands, 1)
	if usual := defaults(preset).Search; unset("search.population") {
		size = usual.Population / usual.Islands
	}
	follow("search.population", &s.Population, min(max(s.Islands, 1), maxIslands)*size, "islands")
	follow("search.islands", &s.Islands, max(min(s.Islands, s.Population/2), 1), "population")
	switch hasUsualIslands := unset("search.population") && unset("search.islands"); {
	case hasUsualIslands && preset.Name == "tiny" && len(s.Parts)+len(s.Require)+len(s.StartFrom) == 0:
		c.seekStrategies()
	case !hasUsualIslands && s.Narrowing && unset("search.narrowing"):
		c.notes = append(c.notes, "search.narrowing is false, not true, because of population or islands")
		s.Narrowing = false
	}
	if !c.Fitness.Racing {
		follow("search.children", &s.Children, s.Population, "racing = false")
		follow("search.founders", &s.Founders, min(s.Founders, 8), "racing = false")
	}
	if unset("hill.sparring") && c.Fitness.Objective.Ranked() {
		c.Hill.Sparring = 0 // a place on a hill is won against its very constants
	}
	if unset("hill.join_every") && len(c.Hill.Warriors) == 0 {
		c.Hill.JoinEvery = 10
	}
}

func lower[S ~string](word *S) { *word = S(strings.ToLower(string(*word))) }
