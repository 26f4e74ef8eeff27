package tuned

// A span is the processes with the ranks from rank to rank+count-1, all of one group.
type span struct {
	rank, count uint32
	next        index // in its group
	group       index // filled in only while spans are visited in the order of rank
}

// members are the processes of a group: a list of spans, in no order.
type members struct {
	count          uint32
	oldest, newest uint32 // ranks
	first, last    index
}

// ranks holds the spans of all groups, the oldest first. Entry 0 stands for none.
type ranks struct {
	spans    []span
	nextRank uint32
	// unsorted says that a span was cut in two, and one part lies out of order.
	unsorted bool
}

func (r *ranks) reset() { *r = ranks{spans: append(r.spans[:0], span{})} }

func (r *ranks) addSpan(rank, count uint32) index {
	r.spans = append(withRoom(r.spans), span{rank: rank, count: count})
	return index(len(r.spans) - 1)
}

// withRoom doubles a full slice. A runaway would spend most of its time in
// append's many small copies.
func withRoom[T any](s []T) []T {
	if len(s) < cap(s) {
		return s
	}
	return append(make([]T, 0, 2*len(s)), s...)
}

// addNewest gives a group some processes that are newer than all others.
func (r *ranks) addNewest(to *members, count uint32) {
	if last := &r.spans[to.last]; to.count > 0 && last.rank+last.count == r.nextRank {
		last.count += count
		to.count += count
		to.newest += count
	} else {
		r.attach(to, r.addSpan(r.nextRank, count))
	}
	r.nextRank += count
}

// attach gives a group a span, which leaves the list that it was in.
func (r *ranks) attach(to *members, i index) {
	s := &r.spans[i]
	s.next = 0
	r.join(to, members{count: s.count, oldest: s.rank, newest: s.rank + s.count - 1, first: i, last: i})
}

func (r *ranks) join(to *members, others members) {
	if to.count == 0 {
		*to = others
		return
	}
	r.spans[to.last].next, to.last = others.first, others.last
	to.count += others.count
	to.oldest, to.newest = min(to.oldest, others.oldest), max(to.newest, others.newest)
}

// takeOlder removes the members whose turn comes after that of a process of
// another group, and gives them.
func (m *Machine) takeOlder(from *members, rank uint32) (older members) {
	i := from.first
	*from = members{}
	for i != 0 {
		s := m.spans[i]
		if s.rank < rank {
			m.attach(&older, i)
		} else {
			m.attach(from, i)
		}
		m.Work += visitWork
		i = s.next
	}
	return older
}

// splitAt gives the parts of a group whose turns come before and after a
// writer's. Either is 0 if it has no members. It may move the groups.
func (m *Machine) splitAt(i index, writer uint32) (before, after index) {
	g := &m.groups[i]
	switch {
	case g.oldest > writer:
		return i, 0
	case g.newest < writer:
		return 0, i
	}
	return i, m.addGroup(&g.state, m.takeOlder(&g.members, writer))
}
