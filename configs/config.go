// Package configs reads the TOML file that describes a run, and holds each
// preset's defaults and built-in hill.
//
// A config is decoded over the defaults of its rules, so `rules = "nano"` is a
// whole one. Every fault is reported with its line.
package configs

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"github.com/evolve/evolve/fitness"
	"github.com/evolve/evolve/internal/setup/collection"
	"github.com/evolve/evolve/search"
	"github.com/evolve/evolve/sim"
)

// Builtin stands for the built-in hill, wherever warriors are listed.
const Builtin = collection.Builtin

// A Config describes a run. docs/config.md explains each key.
type Config struct {
	Rules   string  `toml:"rules"`
	Hill    Hill    `toml:"hill"`
	Search  Search  `toml:"search"`
	Fitness Fitness `toml:"fitness"`
	Storage Storage `toml:"storage"`
	// Machine points to the game's own Rules.
	Machine any `toml:"machine"`

	source   sim.Source
	settings []setting
	notes    []string
	// withStrategy is how it would search if it did not have to seek one. It is nil unless that differs.
	withStrategy *search.Settings
}

// Hill is the [hill] table.
type Hill struct {
	Warriors   []string `toml:"warriors"`
	Validation []string `toml:"validation"`
	// SkipBad goes on without the files that do not load.
	SkipBad bool `toml:"skip_bad"`
	// JoinEvery is the generations between champions joining the opponents, and
	// Champions how many of those stay.
	JoinEvery int `toml:"join_every"`
	Champions int `toml:"champions"`
	// Sparring is how many mutants of each opponent selection trains against too.
	Sparring int `toml:"sparring"`
	// SparWhenBeaten adds challengers and the run's own champions to those partners, once the hill is beaten.
	SparWhenBeaten bool `toml:"spar_when_beaten"`
	// Weights are by the base name of an opponent's file. The default is 1.
	Weights map[string]float64 `toml:"weights,omitempty"`
}

// Search is the [search] table.
type Search struct {
	Seed *int64 `toml:"seed"`
	Stops
	StartFrom []string `toml:"start_from"`
	Fragments []string `toml:"fragments"`
	// Parts are the files, folders or Builtin from which Redcode warriors are joined.
	Parts []string `toml:"parts"`
	// Require lists, as Parts does, the parts that every warrior of the run has.
	Require []string `toml:"require"`
	// LearnPriors draws instructions about as often as the hill uses them.
	LearnPriors bool `toml:"learn_priors"`
	// OperatorWeights take the place of the operators' own, by name. 0 turns one off.
	OperatorWeights map[string]float64 `toml:"operator_weights,omitempty"`
	// A generator is asked for GeneratorChildren every GeneratorEvery generations, and has
	// GeneratorTimeout to answer. Its command is never part of a config.
	GeneratorEvery    int      `toml:"generator_every"`
	GeneratorChildren int      `toml:"generator_children"`
	GeneratorTimeout  Duration `toml:"generator_timeout"`
	search.Settings
}

// Stops end a search, whichever is reached first. A nil one never does.
type Stops struct {
	Generations *int      `toml:"generations"`
	Time        *Duration `toml:"time"`
	Battles     *int64    `toml:"battles"`
	Target      *float64  `toml:"target"`
	Stagnation  *int      `toml:"stagnation"`
}

// Fitness is the [fitness] table.
type Fitness struct {
	Objective fitness.Objective `toml:"objective"`
	// Top is how many of the hill's warriors stay, for the objective of that name.
	Top     int     `toml:"top"`
	Ranking Ranking `toml:"ranking"`
	Racing  bool    `toml:"racing"`
	search.Sampling
	// Opening and Caution are those of [search.Setup].
	Opening int     `toml:"opening"`
	Caution float64 `toml:"caution"`
	Finish  Finish  `toml:"finish"`
}

// Ranking says how much work goes into ranking a hill that is ranked only for a place.
type Ranking string

// The rankings. A ranked objective always has the full one.
const (
	QuickRanking Ranking = "quick" // a share of the work already done
	FullRanking  Ranking = "full"
)

// Finish says how a champion is scored at the end of a run.
type Finish string

// The finishes.
const (
	Exact   Finish = "exact"  // on every start
	Sampled Finish = "sample" // in a few seconds
	// Auto is exact, unless that is more work than both the search and about three minutes of one core.
	Auto Finish = "auto"
)

// Storage is the [storage] table.
type Storage struct {
	KeepRejects bool `toml:"keep_rejects"`
	// KeepExtinct keeps the dead that were never champion and have no living descendant.
	KeepExtinct bool `toml:"keep_extinct"`
}

// A Duration is written as "90s" or "10m".
type Duration struct{ time.Duration }

// MarshalText implements [encoding.TextMarshaler].
func (d Duration) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (d *Duration) UnmarshalText(text []byte) (err error) {
	if d.Duration, err = time.ParseDuration(strings.ToLower(strings.ReplaceAll(string(text), " ", ""))); err != nil {
		return fmt.Errorf(`%q is not a time such as "90s", "10m" or "1h30m"`, text)
	}
	return nil
}

// Path resolves a path that the config holds, which is relative to its file.
func (c *Config) Path(path string) string {
	if isBuiltin(path) || filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(filepath.Dir(c.source.Name), filepath.FromSlash(strings.ReplaceAll(path, `\`, "/")))
}

// isBuiltin also knows a folder of the built-in parts.
func isBuiltin(path string) bool { return strings.HasPrefix(path+"/", Builtin+"/") }

// Resolved is the config as TOML with every default spelt out.
func (c *Config) Resolved() (string, error) {
	text, err := toml.Marshal(c)
	return string(text), err
}

// Notes says which defaults were changed to fit the keys that were given.
func (c *Config) Notes() []string { return c.notes }
