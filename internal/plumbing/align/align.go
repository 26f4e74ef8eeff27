// Package align finds which items of a list became which of another.
package align

import "slices"

// None stands in a [Pair] for the side that has no item.
const None = -1

// A Pair is an old item and the new one that it became, by their indexes.
type Pair struct{ Old, New int }

// Lists pairs two lists at the least cost, in order. An item that is left alone costs gap,
// and a pair of equals must cost 0.
func Lists(olds, news, gap int, cost func(old, new int) int) []Pair {
	var head, tail []Pair
	for first := 0; first < min(olds, news) && cost(first, first) == 0; first++ {
		head = append(head, Pair{first, first})
	}
	first := len(head)
	for ; first < min(olds, news) && cost(olds-1, news-1) == 0; olds, news = olds-1, news-1 {
		tail = append(tail, Pair{olds - 1, news - 1})
	}
	rows, columns := olds-first, news-first

	// least(i, j) is the cost of the first i and j of what is left. Without the table, which
	// would be too large, they are paired as they come.
	const mostCells = 1 << 22
	var table []int32
	least := func(i, j int) int {
		if i == 0 || j == 0 {
			return gap * (i + j)
		}
		return int(table[(i-1)*columns+j-1])
	}
	paired := func(i, j int) int { return least(i-1, j-1) + cost(first+i-1, first+j-1) }
	for i := 1; i <= rows && rows*columns <= mostCells; i++ {
		for j := 1; j <= columns; j++ {
			table = append(table, int32(min(paired(i, j), least(i-1, j)+gap, least(i, j-1)+gap)))
		}
	}
	for i, j := rows, columns; i > 0 || j > 0; {
		switch {
		case i > 0 && j > 0 && (table == nil || least(i, j) == paired(i, j)):
			i, j = i-1, j-1
			tail = append(tail, Pair{first + i, first + j})
		case i == 0 || j > 0 && least(i, j) == least(i, j-1)+gap:
			j--
			tail = append(tail, Pair{None, first + j})
		default:
			i--
			tail = append(tail, Pair{first + i, None})
		}
	}
	slices.Reverse(tail)
	return append(head, tail...)
}
