package redcode

import "math/bits"

// A queue holds the addresses of one side's processes, oldest first.
type queue struct {
	ring        []uint16 // its length is a power of two
	head, count int
}

func newQueue(capacity int) queue {
	return queue{ring: make([]uint16, 1<<bits.Len(uint(capacity)))}
}

func (q *queue) empty() { q.head, q.count = 0, 0 }

func (q *queue) at(place int) *uint16 { return &q.ring[(q.head+place)&(len(q.ring)-1)] }

func (q *queue) push(address int) {
	*q.at(q.count) = uint16(address)
	q.count++
}

func (q *queue) pop() int {
	address := *q.at(0)
	q.head++
	q.count--
	return int(address)
}
