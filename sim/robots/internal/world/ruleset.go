package world

import (
	"github.com/evolve/evolve/sim/robots/script"
)

// A Ruleset holds the numbers of the game. ruleset.toml explains each of them.
type Ruleset struct {
	Health       int  `toml:"health"`
	ActionPoints int  `toml:"action_points"`
	FriendlyFire bool `toml:"friendly_fire"`
	Steps        int  `toml:"steps"`
	CallDepth    int  `toml:"call_depth"`
	Overheat     struct {
		Turns  int `toml:"turns"`
		Damage int `toml:"damage"`
	} `toml:"overheat"`
	ShortCircuit struct {
		Turns        int `toml:"turns"`
		ActionPoints int `toml:"action_points"`
	} `toml:"short_circuit"`

	Actions [script.Actions]Action `toml:"-"`
	// Tiles are in the order of their codes.
	Tiles []Tile `toml:"-"`
	// Words spells each [Word], and WordOf reverses it.
	Words  []string        `toml:"-"`
	WordOf map[string]Word `toml:"-"`
}

// An Action is what one action costs and does.
type Action struct {
	Cost         int     `toml:"cost"`
	RepeatCost   int     `toml:"repeat_cost"`
	Range        int     `toml:"range"`
	Damage       int     `toml:"damage"`
	Pattern      string  `toml:"pattern"`
	Tiles        [][]int `toml:"tiles"`
	Throw        int     `toml:"throw"`
	ThroughWalls bool    `toml:"through_walls"`
	Push         int     `toml:"push"`
	Causes       string  `toml:"causes"`
	SelfHit      bool    `toml:"self_hit"`
	Health       int     `toml:"health"`
	Tile         string  `toml:"tile"`

	pattern pattern
	area    area
	causes  status
	tile    uint8
}

// Price is the cost of an action after some uses of it in the same turn.
func (a *Action) Price(uses uint8) int { return a.Cost + a.RepeatCost*int(uses) }

// Covers reports whether an offset from the centre is one of the action's tiles.
func (a *Action) Covers(ahead, right int) bool {
	row, column := uint(ahead+areaRadius), uint(right+areaRadius)
	return row < uint(len(a.area)) && a.area[row]>>column&1 != 0
}

// A Tile is one kind of ground.
type Tile struct {
	Code         string `toml:"-"`
	Name         string `toml:"name"`
	BlocksRobots bool   `toml:"blocks_robots"`
	BlocksShots  bool   `toml:"blocks_shots"`
	Damage       int    `toml:"damage"`
	Causes       string `toml:"causes"`
	Cures        string `toml:"cures"`
	Becomes      string `toml:"becomes"`
	Cover        int    `toml:"cover"`
	Dug          string `toml:"dug"`
	TakesTrap    bool   `toml:"takes_trap"`

	causes, cures status
	becomes, dug  uint8 // the tile itself, if it stays as it is
	inert         bool  // nothing happens on entering it
}

type pattern uint8

const (
	areaPattern pattern = iota
	projectilePattern
	beamPattern
	throwPattern
)

var patternNames = []string{"area", "projectile", "beam", "throw-point"}

type status uint8

const (
	noStatus status = iota
	overheat
	shortCircuit
	statuses
)

var statusNames = []string{"", "overheat", "short-circuit"}

// An area has a row for each distance ahead, and a bit for each to the right.
type area [2*areaRadius + 1]uint16

const areaRadius = 7

// tileIndex finds a tile by its code.
func (r *Ruleset) tileIndex(code string) (uint8, bool) {
	word, ok := r.WordOf[code]
	return uint8(word - firstTile), ok && word >= firstTile
}

// TileCodes lists the codes of the tiles.
func (r *Ruleset) TileCodes() []string { return r.Words[firstTile:] }
