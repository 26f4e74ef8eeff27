package playback

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
	"github.com/evolve/evolve/sim/melee"
)

// A Warrior is what a narrator knows of one side.
type Warrior struct {
	Name string
	// Source is its lines, and places says which of them each cell came from.
	Source []string
	places []sim.SourceLine
}

// NewWarrior knows a program's code by the lines of a source, if the game assembles
// just that code from it. A binary source gives way to the program's listing.
func NewWarrior(game sim.Game, name string, program sim.Warrior, source sim.Source, use sim.Use) Warrior {
	if strings.ContainsRune(source.Text, 0) {
		source.Text = game.Print(program, program.Header())
	}
	warrior := Warrior{Name: name, Source: source.Lines()}
	if mapper, ok := melee.Unwrap(game).(sim.SourceMapper); ok {
		if assembled, _, err := game.Assemble(source, use); err == nil && assembled.Code() == program.Code() {
			warrior.places = mapper.MapSource(source, use)
		}
	}
	return warrior
}

// HasCode reports for each line of the source whether an instruction comes from it.
func (w Warrior) HasCode() []bool {
	lines := make([]bool, len(w.Source))
	for _, place := range w.places {
		if place.Line >= 1 && place.Line <= len(lines) {
			lines[place.Line-1] = true
		}
	}
	return lines
}

// A Narrator puts a battle into words. It is safe for concurrent use.
type Narrator struct {
	warriors              []Warrior
	sides, cells, columns int
	// hasBytes says that cells are bytes, whose addresses are hexadecimal.
	hasBytes bool
	// traces says that the replay is a [sim.Tracer], which breakpoints need.
	traces bool
	loaded []loadedCell // by side, and then in the order of its code
}

// NewNarrator takes the sides' warriors, in order, and a replay that has not begun.
func NewNarrator(warriors []Warrior, replay sim.Replay) *Narrator {
	frame := replay.Frame()
	n := &Narrator{
		warriors: warriors, sides: len(frame.Sides), cells: len(frame.Owners), columns: frame.Columns,
		hasBytes: frame.Columns == 0 && frame.Glyphs != nil,
	}
	if tracer, ok := replay.(sim.Tracer); ok {
		for cell := range n.cells {
			if origin := tracer.Origin(cell); origin.Owner != 0 {
				n.loaded = append(n.loaded, loadedCell{cell, origin})
			}
		}
		slices.SortFunc(n.loaded, func(a, b loadedCell) int {
			return cmp.Or(a.origin.Owner-b.origin.Owner, a.origin.Index-b.origin.Index)
		})
		n.traces = true
	}
	return n
}

// Name is a side's, as [Name] gives it.
func (n *Narrator) Name(side int) string { return Name(n.warriors, side) }

// Name tells a side from the others, even where two files have one name.
func Name(warriors []Warrior, side int) string {
	if side >= len(warriors) {
		return fmt.Sprintf("side %d", side+1)
	}
	name := warriors[side].Name
	for other, warrior := range warriors {
		if other != side && warrior.Name == name {
			return fmt.Sprintf("%s (%d)", name, side+1)
		}
	}
	return name
}

// Unit is the game's word for a tick.
func (n *Narrator) Unit() string {
	if n.columns > 0 {
		return "turn"
	}
	return "cycle"
}

func (n *Narrator) moment(tick int) string { return n.Unit() + " " + text.Count(tick) }

// Address names a cell as its game does.
func (n *Narrator) Address(cell int) string {
	switch {
	case n.columns > 0:
		return fmt.Sprintf("(%d, %d)", cell%n.columns, cell/n.columns)
	case n.hasBytes:
		return fmt.Sprintf("0x%04x", cell)
	}
	return strconv.Itoa(cell)
}

// Line is where a piece of code was written. It is zero where that is not known.
func (n *Narrator) Line(origin sim.Origin) sim.SourceLine {
	if side := origin.Owner - 1; side >= 0 && side < len(n.warriors) && origin.Index < len(n.warriors[side].places) {
		return n.warriors[side].places[origin.Index]
	}
	return sim.SourceLine{}
}

// Code reads "line 7, loop", with its warrior's name first unless that is the given side.
func (n *Narrator) Code(origin sim.Origin, side int) string {
	if origin.Owner == 0 {
		return ""
	}
	line := n.Line(origin)
	words := fmt.Sprintf("line %d", line.Line)
	switch {
	case line.Line == 0:
		words = fmt.Sprintf("code +%d", origin.Index)
	case line.Label != "":
		words += ", " + line.Label
	}
	if origin.Owner != 1+side {
		words = n.Name(origin.Owner-1) + " " + words
	}
	return words
}

// site reads "MOV 3 @2 at 4400 (line 5, loop)".
func (n *Narrator) site(site sim.Site, side int) string {
	words := site.Text + " at " + n.Address(site.Cell)
	if code := n.Code(site.Origin, side); code != "" {
		words += " (" + code + ")"
	}
	return words
}

// Verdict says who won, and when.
func (n *Narrator) Verdict(end End) string {
	when := " in " + n.moment(end.Tick)
	survivors := n.survivors(end)
	switch {
	case end.Result.Cut:
		return "A " + end.Result.Outcome.String() + " by verdict" + when + ": the work budget ran out"
	case n.sides == 1 && len(end.Deaths) > 0:
		return n.Name(0) + " dies" + when
	case n.sides == 1:
		return n.Name(0) + " is still alive" + when
	case len(survivors) == 1:
		return survivors[0] + " wins" + when
	case len(survivors) == 0 || len(survivors) == n.sides:
		return "A tie" + when
	}
	return "A tie" + when + ", between " + strings.Join(survivors, ", ")
}

func (n *Narrator) survivors(end End) (names []string) {
	if n.sides == 2 && end.Result.Outcome != sim.Tie {
		return []string{n.Name(int(end.Result.Outcome.Reversed() / sim.Win))}
	}
	for side := range n.sides {
		if !slices.ContainsFunc(end.Deaths, func(death sim.Death) bool { return death.Side == side }) {
			names = append(names, n.Name(side))
		}
	}
	return names
}

// A Sentence tells of a moment, which a view can go to.
type Sentence struct {
	Text string `json:"text"`
	Tick int    `json:"tick"`
	Cell int    `json:"cell"`
}

// Explain tells of a death, and of who wrote what led to it.
func (n *Narrator) Explain(death sim.Death) (story []Sentence) {
	// A process leaves its code by the instruction before its last, but vm42 tells only where it was removed.
	leaving := 1
	if n.hasBytes {
		leaving = 0
	}
	for i, clue := range death.Clues {
		site := n.site(clue.Site, death.Side)
		words := fmt.Sprintf("In %s, %s %s %s", n.moment(clue.Tick), n.Name(death.Side), clue.What, site)
		if i == 0 && death.Struck.Owner != 0 && death.Struck != clue.Origin {
			words += fmt.Sprintf(", where its own code had been (%s)", n.Code(death.Struck, death.Side))
		}
		if i == leaving && death.Left.Owner != 0 && death.Left != clue.Origin {
			words += fmt.Sprintf(", having left its own code (%s)", n.Code(death.Left, death.Side))
		}
		if i == 0 && clue.Written == nil && n.columns == 0 {
			words += ". Nobody had written to that cell"
		}
		story = append(story, Sentence{words + ".", clue.Tick, clue.Cell})
		if by := clue.Written; by != nil {
			did := "wrote that cell"
			if n.columns > 0 {
				did = "caused that"
			}
			words = fmt.Sprintf("%s %s in %s, with %s.", n.Name(by.Side), did, n.moment(by.Tick), n.site(by.Site, by.Side))
			story = append(story, Sentence{words, by.Tick, by.Cell})
		}
	}
	return story
}

// Events are what else a turn did: "wrote 17, 18", "died".
func (n *Narrator) Events(turn sim.Turn) string {
	var cells, events []string
	for _, cell := range turn.Wrote {
		cells = append(cells, n.Address(cell))
	}
	if cells != nil {
		events = append(events, "wrote "+strings.Join(cells, ", "))
	}
	if turn.Removed {
		events = append(events, "died at a check")
	} else if turn.Died {
		events = append(events, "died")
	}
	return strings.Join(events, "; ")
}
