package melee

import (
	"encoding/binary"
	"errors"
	"slices"
	"strings"

	"github.com/evolve/evolve/sim"
)

// An opponent is a composite warrior: a hill's member, and the sets of companions
// that fill the other seats when it is played.
type opponent struct {
	member sim.Warrior
	// lineUps each hold the member twice and then one set. The warrior being
	// scored takes the first seat.
	lineUps [][]sim.Warrior
	code    string
}

// An opponent's code is this mark and then codes, each after its length as a
// varint: the member's, and then those of each set in turn.
const mark = "\xff\xffmelee line-ups\x00"

func newOpponent(member sim.Warrior, sets [][]sim.Warrior) *opponent {
	o := &opponent{member: member}
	code := appendCode([]byte(mark), member)
	for _, set := range sets {
		o.lineUps = append(o.lineUps, append([]sim.Warrior{member, member}, set...))
		for _, companion := range set {
			code = appendCode(code, companion)
		}
	}
	o.code = string(code)
	return o
}

func appendCode(code []byte, warrior sim.Warrior) []byte {
	return append(binary.AppendUvarint(code, uint64(len(warrior.Code()))), warrior.Code()...)
}

func (o *opponent) Code() string { return o.code }

func (o *opponent) Header() sim.Header { return o.member.Header() }

// Decode rebuilds a warrior or a composite from its code, which it does not trust.
func (g *game) Decode(code string) (sim.Warrior, error) {
	rest, isComposite := strings.CutPrefix(code, mark)
	if !isComposite {
		return g.Game.Decode(code)
	}
	malformed := errors.New("the code is not that of an opponent and its companions under these rules")
	setSize := g.melee.Players() - 2
	var warriors []sim.Warrior
	for rest != "" {
		length, read := binary.Uvarint([]byte(rest[:min(len(rest), binary.MaxVarintLen64)]))
		if read <= 0 || length > uint64(len(rest)-read) || len(warriors) > mostSets*setSize {
			return nil, malformed
		}
		warrior, err := g.Game.Decode(rest[read:][:length])
		if err != nil {
			return nil, err
		}
		warriors, rest = append(warriors, warrior), rest[read:][length:]
	}
	if len(warriors) < 2 || (len(warriors)-1)%setSize != 0 {
		return nil, malformed
	}
	return newOpponent(warriors[0], slices.Collect(slices.Chunk(warriors[1:], setSize))), nil
}

// Member gives the warrior that a composite is named for, and any other warrior as it is.
func Member(warrior sim.Warrior) sim.Warrior {
	if composite, ok := warrior.(*opponent); ok {
		return composite.member
	}
	return warrior
}

// Members is [Member] for each of the warriors.
func Members(warriors []sim.Warrior) []sim.Warrior {
	members := slices.Clone(warriors)
	for i, warrior := range members {
		members[i] = Member(warrior)
	}
	return members
}

// Replace gives a warrior the companions of an opponent, if that has any.
func Replace(original, warrior sim.Warrior) sim.Warrior {
	composite, ok := original.(*opponent)
	if !ok {
		return warrior
	}
	var sets [][]sim.Warrior
	for _, lineUp := range composite.lineUps {
		sets = append(sets, lineUp[2:])
	}
	return newOpponent(Member(warrior), sets)
}

// Together makes one opponent of all the other warriors of a battle. A single
// one stays as it is. More must fill the game's seats.
func Together(others ...sim.Warrior) sim.Warrior {
	if len(others) == 1 {
		return others[0]
	}
	return newOpponent(others[0], [][]sim.Warrior{others[1:]})
}
