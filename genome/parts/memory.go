package parts

import "sync"

// builders keeps their memory from one design to the next. A nano child's battles take no longer
// than it would to allocate and collect that.
var builders = sync.Pool{New: func() any { return new(builder) }}

// memory is where a builder takes all that lasts only as long as it does.
type memory struct {
	instances slab[instance]
	held      slab[*instance]
	uses      slab[use]
	series    slab[series]
	labels    slab[label]
	rows      slab[row]
	rowLists  slab[*row]
	blocks    slab[block]
	numbers   slab[int]
}

// release hands a builder on for another design. Nothing that it made may be used again, but its fault.
func (b *builder) release() {
	m := &b.memory
	*b = builder{instances: b.instances[:0], assembler: b.assembler, memory: memory{
		m.instances[:0], m.held[:0], m.uses[:0], m.series[:0], m.labels[:0], m.rows[:0], m.rowLists[:0], m.blocks[:0], m.numbers[:0],
	}}
	builders.Put(b)
}

// A slab hands out slices of one array. Its length is how much has been taken.
type slab[T any] []T

// take is make([]T, count).
func (s *slab[T]) take(count int) []T {
	taken := s.room(count)[:count]
	clear(taken)
	return taken
}

// room is make([]T, 0, count).
func (s *slab[T]) room(count int) []T {
	if len(*s)+count > cap(*s) {
		*s = make([]T, 0, 2*cap(*s)+count)
	}
	from := len(*s)
	*s = (*s)[:from+count]
	return (*s)[from:from:len(*s)]
}
