package tuned

import (
	"cmp"
	"math/bits"
	"slices"
)

// order sorts spans without comparing: they lie in the order of their ranks,
// so it is enough to set a bit for each index and read the bits back.
type order struct {
	indexes []uint64 // a bit for each index
	words   []uint64 // a bit for each word of indexes that is not 0
	turns   []index
}

// inTurn lists the spans of a lane's groups in the order of their turns, until
// the next call. It notes each one's group.
func (m *Machine) inTurn(lane index) []index {
	words := len(m.spans)/(64*64) + 1
	for len(m.words) < words {
		m.words, m.indexes = append(m.words, 0), append(m.indexes, make([]uint64, 64)...)
	}
	for ; lane != 0; lane = m.groups[lane].next {
		for i := m.groups[lane].first; i != 0; i = m.spans[i].next {
			m.spans[i].group = lane
			m.indexes[i/64] |= 1 << (i % 64)
			m.words[i/(64*64)] |= 1 << (i / 64 % 64)
		}
	}
	turns := m.turns[:0]
	for high := range words {
		for word := m.words[high]; word != 0; word &= word - 1 {
			middle := 64*high + bits.TrailingZeros64(word)
			for member := m.indexes[middle]; member != 0; member &= member - 1 {
				turns = append(turns, index(64*middle+bits.TrailingZeros64(member)))
			}
			m.indexes[middle] = 0
		}
		m.words[high] = 0
	}
	if m.unsorted {
		m.sortByRank(turns)
	}
	slices.Reverse(turns)
	m.Work += 2 * visitWork * int64(len(turns))
	m.turns = turns
	return turns
}

// sortByRank sorts spans of which few are out of place.
func (m *Machine) sortByRank(turns []index) {
	for k := 1; k < len(turns); k++ {
		if i := turns[k]; m.spans[i].rank < m.spans[turns[k-1]].rank {
			place, _ := slices.BinarySearchFunc(turns[:k], m.spans[i].rank, func(other index, rank uint32) int {
				return cmp.Compare(m.spans[other].rank, rank)
			})
			copy(turns[place+1:], turns[place:k])
			turns[place] = i
		}
	}
}
