package playback

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/evolve/evolve/internal/plumbing/text"
	"github.com/evolve/evolve/sim"
)

// A Place is a cell, or a label or a line of a source and the cell that it was loaded at.
type Place struct {
	// Name is for a person: "4000", "loop", "a.red line 7". [Narrator.Find] reads Word.
	Name, Word string
	Cell       int
	// Owner is as in [sim.Origin]. It and Line are 0 for a mere cell.
	Owner, Line int

	// cells are all that it was loaded at, and code is what they held.
	cells []int
	code  []sim.Origin
}

// A loadedCell is a cell that held code when the battle began.
type loadedCell struct {
	cell   int
	origin sim.Origin
}

// Find reads a place as a user types it: an address, in decimal or after 0x, which
// wraps as a core does; "x,y" on a map; a label; or a line. A label is the first side's
// that has it, unless a side comes before it, as in "2:loop". A line always needs one: "2:7" or "b.red:7".
func (n *Narrator) Find(word string) (Place, error) {
	word = strings.TrimSpace(word)
	if n.columns > 0 {
		return n.findTile(word)
	}
	digits, base := word, 10
	if hex, ok := strings.CutPrefix(strings.ToLower(word), "0x"); ok {
		digits, base = hex, 16
	}
	address, err := strconv.ParseInt(digits, base, 64)
	switch {
	case err == nil && address > -int64(n.cells) && address < int64(n.cells):
		return n.PlaceAt((int(address) + n.cells) % n.cells), nil
	case err == nil || errors.Is(err, strconv.ErrRange):
		return Place{}, fmt.Errorf("the core's addresses run from %s to %s", n.Address(0), n.Address(n.cells-1))
	}
	return n.findCode(word)
}

// PlaceAt is the place of a cell.
func (n *Narrator) PlaceAt(cell int) Place {
	return Place{Name: n.Address(cell), Word: n.Address(cell), Cell: cell, cells: []int{cell}}
}

func (n *Narrator) findTile(word string) (Place, error) {
	rows := n.cells / n.columns
	numbers := strings.FieldsFunc(word, func(r rune) bool { return strings.ContainsRune("(), ", r) })
	if len(numbers) == 2 {
		x, errX := strconv.Atoi(numbers[0])
		y, errY := strconv.Atoi(numbers[1])
		if errX == nil && errY == nil && x >= 0 && x < n.columns && y >= 0 && y < rows {
			return n.PlaceAt(y*n.columns + x), nil
		}
	}
	return Place{}, fmt.Errorf("the map's tiles run from 0,0 to %d,%d", n.columns-1, rows-1)
}

// LineWord is how [Narrator.Find] reads a line of a source.
func LineWord(owner, line int) string { return fmt.Sprintf("%d:%d", owner, line) }

// findOwner reads a side's number or name. It gives 0 for neither.
func (n *Narrator) findOwner(word string) int {
	for side := range n.sides {
		if word == strconv.Itoa(1+side) || word == n.Name(side) {
			return 1 + side
		}
	}
	return 0
}

func (n *Narrator) findCode(word string) (Place, error) {
	owner, label := 0, word
	if colon := strings.LastIndex(word, ":"); colon >= 0 {
		if owner = n.findOwner(word[:colon]); owner != 0 {
			label = word[colon+1:]
		}
	}
	var labelled []loadedCell
	var names []string
	for _, loaded := range n.loaded {
		if name := n.Line(loaded.origin).Label; name != "" && (owner == 0 || owner == loaded.origin.Owner) {
			labelled, names = append(labelled, loaded), append(names, name)
		}
	}
	found := slices.Index(names, label)
	if found < 0 { // only now, since Redcode's labels may differ in nothing but their letter case
		found = slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, label) })
	}
	if found >= 0 {
		place := n.placeOf(labelled[found : found+1])
		place.Name, place.Word = names[found], fmt.Sprintf("%d:%s", place.Owner, names[found])
		return place, nil
	}
	if line, err := strconv.Atoi(label); err == nil && owner != 0 {
		return n.findLine(owner, line)
	}
	unknown := fmt.Sprintf("%q is neither an address nor a label", word)
	return Place{}, errors.New(text.WithHint(unknown, text.DidYouMean(label, names)))
}

// findLine takes in every cell of the line: the rounds of a FOR, or the bytes of a vm42 instruction.
func (n *Narrator) findLine(owner, line int) (Place, error) {
	cells := slices.DeleteFunc(slices.Clone(n.loaded), func(loaded loadedCell) bool {
		return loaded.origin.Owner != owner || n.Line(loaded.origin).Line != line
	})
	name := fmt.Sprintf("%s line %d", n.Name(owner-1), line)
	if len(cells) == 0 || line < 1 {
		return Place{}, fmt.Errorf("%s has no instruction", name)
	}
	place := n.placeOf(cells)
	place.Name, place.Word = name, LineWord(owner, line)
	return place, nil
}

func (n *Narrator) placeOf(code []loadedCell) Place {
	place := Place{Cell: code[0].cell, Owner: code[0].origin.Owner, Line: n.Line(code[0].origin).Line}
	for _, loaded := range code {
		place.cells, place.code = append(place.cells, loaded.cell), append(place.code, loaded.origin)
	}
	return place
}
