package configs

import (
	"cmp"
	"fmt"
	"reflect"
	"strings"

	"github.com/evolve/evolve/internal/games"
	"github.com/evolve/evolve/internal/tomlfile"
	"github.com/evolve/evolve/sim"
)

// Default is the config of the named rules alone.
func Default(rules string) (*Config, error) { return Parse(sim.Source{}, rules) }

// Load reads a config file. See [Parse].
func Load(path, rules string) (*Config, error) {
	source, err := sim.ReadSource(path)
	if err != nil {
		return nil, err
	}
	return Parse(source, rules)
}

// Parse reads a config. Rules that are not empty replace the ones it names, and
// with neither they are koth.
func Parse(source sim.Source, rules string) (*Config, error) {
	var head struct {
		Rules  any `toml:"rules"` // 94 and 88 look like numbers
		Search struct {
			Time any `toml:"time"`
		} `toml:"search"`
	}
	if err := tomlfile.Peek(source, &head); err != nil {
		return nil, err
	}
	named := "koth"
	if head.Rules != nil {
		named = fmt.Sprint(head.Rules)
	}
	preset, err := games.Find(cmp.Or(rules, named))
	if err != nil && rules == "" {
		return nil, tomlfile.Errorf(source, "rules", "%v", err)
	} else if err != nil {
		return nil, err
	}

	config := defaults(preset)
	if _, isText := head.Search.Time.(string); !isText && head.Search.Time != nil {
		return nil, tomlfile.Errorf(source, "search.time", `time must be in quotes, with its unit: "90s" or "10m"`)
	}
	if err := tomlfile.Decode(source, config.tables()); err != nil {
		return nil, err
	}
	config.Rules, config.source = preset.Name, source
	config.settle(preset)
	if err := config.check(); err != nil {
		return nil, err
	}
	return config, nil
}

// tables gives a struct that points to each table of c. Decoding into c itself
// would replace the Machine with a map, since that field has no type of its own.
func (c *Config) tables() any {
	tables := []any{new(any), &c.Hill, &c.Search, &c.Fitness, &c.Storage, c.Machine}
	fields := make([]reflect.StructField, len(tables))
	for i, table := range tables {
		own := reflect.TypeFor[Config]().Field(i)
		fields[i] = reflect.StructField{Name: own.Name, Tag: own.Tag, Type: reflect.TypeOf(table)}
	}
	file := reflect.New(reflect.StructOf(fields))
	for i, table := range tables {
		file.Elem().Field(i).Set(reflect.ValueOf(table))
	}
	return file.Interface()
}

// Errorf describes a fault at a key, such as "hill.warriors".
func (c *Config) Errorf(key, format string, args ...any) error {
	if c.source.Name == "" {
		return fmt.Errorf(format, args...)
	}
	return tomlfile.Errorf(c.source, key, format, args...)
}

// settle fills in the defaults that depend on other keys.
func (c *Config) settle(preset games.Preset) {
	unset := func(key string) bool { return !tomlfile.Has(c.source, key) }
	lower(&c.Fitness.Objective)
	lower(&c.Search.Model)
	lower(&c.Search.Selection)
	if unset("search.islands") {
		c.Search.Islands = max(min(c.Search.Islands, c.Search.Population/4), 1)
	}
	if unset("search.population") {
		c.Search.Population = max(c.Search.Population, min(c.Search.Islands, maxIslands)*2)
	}
	if unset("search.children") && !c.Fitness.Racing {
		c.Search.Children = c.Search.Population
	} else if unset("search.children") {
		c.Search.Children = max(c.Search.Children, c.Search.Population)
	}
	if unset("search.founders") && !c.Fitness.Racing {
		c.Search.Founders = 0
	}
	// Partners take many battles to make, which only a cheap machine affords.
	if unset("hill.sparring") && (!c.Fitness.Racing || !reflect.DeepEqual(c.Machine, preset.Machine())) {
		c.Hill.Sparring = 0
	}
	if unset("hill.join_every") && len(c.Hill.Warriors) == 0 {
		c.Hill.JoinEvery = 10
	}
}

func lower[S ~string](word *S) { *word = S(strings.ToLower(string(*word))) }
