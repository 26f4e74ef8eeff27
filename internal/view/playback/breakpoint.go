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

// A Place is a cell, or a labelled piece of code and the cell that it was loaded at.
type Place struct {
	Name   string
	Cell   int
	Origin sim.Origin
}

// A Breakpoint stops a battle when a place runs, or when its cell is written. A
// label runs wherever its instruction has been copied to.
type Breakpoint struct {
	Place
	OnWrite bool
}

func (b Breakpoint) matches(turn sim.Turn) bool {
	switch {
	case b.OnWrite:
		return slices.Contains(turn.Wrote, b.Cell)
	case b.Origin.Owner != 0:
		return turn.Origin == b.Origin
	}
	return turn.Cell == b.Cell
}

// A Hit is the turn that met a breakpoint.
type Hit struct {
	Breakpoint Breakpoint
	Turn       sim.Turn
}

// DescribeHit says what stopped the battle.
func (n *Narrator) DescribeHit(hit Hit) string {
	name, site := n.Name(hit.Turn.Side), n.site(hit.Turn.Site, hit.Turn.Side)
	if hit.Breakpoint.OnWrite {
		return fmt.Sprintf("%s wrote to %s, with %s", name, hit.Breakpoint.Name, site)
	}
	return fmt.Sprintf("%s ran %s", name, site)
}

// Find reads a place as a user types it: an address, in decimal or after 0x, which
// wraps as a core does; "x,y" on a map; or a label. A label is the first side's
// that has it, unless a side's number comes before it, as in "2:loop".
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
	return n.findLabel(word)
}

// PlaceAt is the place of a cell.
func (n *Narrator) PlaceAt(cell int) Place { return Place{Name: n.Address(cell), Cell: cell} }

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

func (n *Narrator) findLabel(word string) (Place, error) {
	number, label, hasSide := strings.Cut(word, ":")
	if !hasSide {
		label = word
	}
	var candidates []Place
	for _, place := range n.labelled {
		if !hasSide || number == strconv.Itoa(place.Origin.Owner) {
			candidates = append(candidates, place)
		}
	}
	// Redcode's labels may differ only in their letter case.
	for _, equal := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		if i := slices.IndexFunc(candidates, func(place Place) bool { return equal(place.Name, label) }); i >= 0 {
			return candidates[i], nil
		}
	}
	names := make([]string, len(candidates))
	for i, place := range candidates {
		names[i] = place.Name
	}
	unknown := fmt.Sprintf("%q is neither an address nor a label", word)
	return Place{}, errors.New(text.WithHint(unknown, text.DidYouMean(label, names)))
}
