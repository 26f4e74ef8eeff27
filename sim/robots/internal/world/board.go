package world

import (
	"embed"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
)

// The limits of a map.
const (
	MaxTeam  = 4 // robots on a side
	maxTeams = 6
	maxSide  = 64
)

// A Board is a map as it is before a battle.
type Board struct {
	Name          string
	Width, Height int
	// Teams are in the order of their letters. Any two of them can meet.
	Teams []Team
	cells []cell
}

// A Team is the spawns that share a letter, in the order of their numbers.
type Team struct {
	Letter byte
	Spawns []Point
}

// A Point is a place on a map, or a direction. x grows east and y south.
type Point struct{ X, Y int }

type cell struct {
	tile  uint8
	robot uint8 // 1 + its index in World.Robots, or 0
}

//go:embed maps
var builtinMaps embed.FS

// BuiltinMap gives the text of a map that is built in.
func BuiltinMap(name string) (sim.Source, bool) {
	content, err := builtinMaps.ReadFile("maps/" + name + ".map")
	return sim.Source{Name: name + ".map", Text: string(content)}, err == nil
}

// BuiltinMaps lists their names.
func BuiltinMaps() (names []string) {
	entries, _ := builtinMaps.ReadDir("maps") // embedded, so it is there
	for _, entry := range entries {
		names = append(names, strings.TrimSuffix(entry.Name(), path.Ext(entry.Name())))
	}
	return names
}

var (
	mapComment = regexp.MustCompile(`(#|//).*`)
	mapEntry   = regexp.MustCompile(`[^\s\p{Z},;|"]+`)
	spawnCode  = regexp.MustCompile(`^[A-F][1-4]$`)
)

// ReadBoard reads a grid of tile codes and spawns, one row to a line.
func ReadBoard(source sim.Source, rules *Ruleset) (*Board, error) {
	name := filepath.Base(source.Name)
	r := boardReader{source: source, rules: rules}
	r.board.Name = text.Line(strings.TrimSuffix(name, filepath.Ext(name)))
	for i, line := range source.Lines() {
		if err := r.readRow(i+1, mapComment.ReplaceAllString(line, "")); err != nil {
			return nil, err
		}
	}
	if err := r.gatherTeams(); err != nil {
		return nil, err
	}
	return &r.board, nil
}

type boardReader struct {
	source sim.Source
	rules  *Ruleset
	board  Board
	spawns [maxTeams][MaxTeam]spawn
}

type spawn struct {
	Point
	line, column int // 0 where the map has no such spawn
}

func (r *boardReader) readRow(number int, line string) error {
	board, entries := &r.board, mapEntry.FindAllStringIndex(line, maxSide+1)
	if len(entries) == 0 {
		return nil
	}
	for x, entry := range entries {
		place := spawn{Point{x, board.Height}, number, 1 + len([]rune(line[:entry[0]]))}
		if err := r.readEntry(line[entry[0]:entry[1]], place); err != nil {
			return err
		}
	}
	board.Height++
	switch {
	case len(entries) > maxSide, board.Height > maxSide:
		return r.source.Errorf(number, 0, "the map is over the limit of %d tiles a side", maxSide)
	case board.Height > 1 && len(entries) != board.Width:
		return r.source.Errorf(number, 0, "this row has %d tiles, but the first has %d", len(entries), board.Width)
	}
	board.Width = len(entries)
	return nil
}

func (r *boardReader) readEntry(written string, place spawn) error {
	code := strings.ToUpper(written)
	if spawnCode.MatchString(code) {
		slot := &r.spawns[code[0]-'A'][code[1]-'1']
		if slot.line > 0 {
			return r.source.Errorf(place.line, place.column, "the spawn %s is already on line %d", code, slot.line).
				WithFix("number the robots of a team from 1 to %d", MaxTeam)
		}
		*slot, code = place, "FL"
	}
	tile, ok := r.rules.tileIndex(code)
	if !ok {
		return r.source.Errorf(place.line, place.column, "unknown tile code %q", text.Clip(written, 20)).
			WithFix("the codes are %s, and A1 to F4 for spawns, with spaces between; a comment starts with #",
				strings.Join(r.rules.TileCodes(), " "))
	}
	r.board.cells = append(r.board.cells, cell{tile: tile})
	return nil
}

func (r *boardReader) gatherTeams() error {
	for i, spawns := range r.spawns {
		team := Team{Letter: byte('A' + i)}
		for n, spawn := range spawns {
			if spawn.line == 0 {
				continue
			}
			if n != len(team.Spawns) {
				return r.source.Errorf(spawn.line, spawn.column,
					"there is a spawn %[1]c%[2]d, but no %[1]c%[3]d", team.Letter, n+1, len(team.Spawns)+1)
			}
			team.Spawns = append(team.Spawns, spawn.Point)
		}
		r.board.Teams = append(r.board.Teams, team)
	}
	r.board.Teams = slices.DeleteFunc(r.board.Teams, func(team Team) bool { return team.Spawns == nil })
	if len(r.board.Teams) < 2 {
		return r.source.Errorf(0, 0, "the map needs spawns for two sides").WithFix("write A1 and B1 in place of two tiles")
	}
	return nil
}

// A Place is a map, and the spawns that each side takes on it.
type Place struct {
	Board *Board
	Teams [2]*Team
}

// Places lists every way to give two of a map's teams to the two sides.
func (b *Board) Places() (places []Place) {
	for i := range b.Teams {
		for j := range i {
			first, second := &b.Teams[j], &b.Teams[i]
			places = append(places, Place{b, [2]*Team{first, second}}, Place{b, [2]*Team{second, first}})
		}
	}
	return places
}
