package tuned

import (
	"cmp"
	"math/bits"
	"slices"
)

// order sorts lanes without comparing: groups lie in the order of their ranks,
// so it is enough to set a bit for each index and read the bits back.
type order struct {
	members []uint64 // a bit for each index
	words   []uint64 // a bit for each word of members that is not 0
	turns   []index
	// split says that a group parted since the last check, and lies out of order.
	split bool
}

// inTurn lists a lane's groups in the order of their turns, until the next call.
func (m *Machine) inTurn(i index) []index {
	if m.groups[i].next == 0 {
		m.turns = append(m.turns[:0], i)
		return m.turns
	}
	words := len(m.groups)/(64*64) + 1
	for len(m.words) < words {
		m.words, m.members = append(m.words, 0), append(m.members, make([]uint64, 64)...)
	}
	for ; i != 0; i = m.groups[i].next {
		m.members[i/64] |= 1 << (i % 64)
		m.words[i/(64*64)] |= 1 << (i / 64 % 64)
	}
	turns := m.turns[:0]
	for high := range words {
		for word := m.words[high]; word != 0; word &= word - 1 {
			middle := 64*high + bits.TrailingZeros64(word)
			for member := m.members[middle]; member != 0; member &= member - 1 {
				turns = append(turns, index(64*middle+bits.TrailingZeros64(member)))
			}
			m.members[middle] = 0
		}
		m.words[high] = 0
	}
	if m.split {
		m.sortByRank(turns)
	}
	slices.Reverse(turns)
	m.turns = turns
	return turns
}

// sortByRank sorts groups of which few are out of place.
func (m *Machine) sortByRank(turns []index) {
	for k := 1; k < len(turns); k++ {
		if i := turns[k]; m.groups[i].rank < m.groups[turns[k-1]].rank {
			place, _ := slices.BinarySearchFunc(turns[:k], m.groups[i].rank, func(other index, rank uint32) int {
				return cmp.Compare(m.groups[other].rank, rank)
			})
			copy(turns[place+1:], turns[place:k])
			turns[place] = i
		}
	}
}
