package cluster

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
)

// A wire writes values as bytes, or reads them back. One function describes a
// message for both directions, so they cannot disagree. After a fault it reads
// nothing more.
type wire struct {
	reading bool
	data    []byte
	err     error
}

var (
	errChecksum = errors.New("its checksum is wrong")
	errShort    = errors.New("it ends too soon")
	errLong     = errors.New("it goes on past its end")
	errRange    = errors.New("it has a number out of range")
)

// pack writes a message, and a checksum after it.
func pack(describe func(*wire)) []byte {
	var w wire
	describe(&w)
	return binary.LittleEndian.AppendUint32(w.data, crc32.ChecksumIEEE(w.data))
}

// unpack reads what pack wrote, and does not trust it.
func unpack(message []byte, describe func(*wire)) error {
	end := len(message) - crc32.Size
	if end < 0 || crc32.ChecksumIEEE(message[:end]) != binary.LittleEndian.Uint32(message[end:]) {
		return errChecksum
	}
	w := wire{reading: true, data: message[:end]}
	if describe(&w); len(w.data) > 0 {
		return errLong
	}
	return w.err
}

// fail keeps the first error that it is given.
func (w *wire) fail(err error) {
	if err != nil && w.err == nil {
		w.err, w.data = err, nil
	}
}

// sound says that what was just read can be used.
func (w *wire) sound() bool { return w.reading && w.err == nil }

func integer[N ~int | ~int64 | ~int16 | ~uint32 | ~uint8](w *wire, n *N) {
	if !w.reading {
		w.data = binary.AppendVarint(w.data, int64(*n))
		return
	}
	switch value, size := binary.Varint(w.data); {
	case size == 0:
		w.fail(errShort)
	case size < 0 || int64(N(value)) != value:
		w.fail(errRange)
	default:
		*n, w.data = N(value), w.data[size:]
	}
}

func (w *wire) flag(b *bool) {
	var bit uint8
	if *b {
		bit = 1
	}
	if integer(w, &bit); bit > 1 {
		w.fail(errRange)
	} else if w.reading {
		*b = bit == 1
	}
}

// float keeps every bit, infinities included.
func (w *wire) float(f *float64) {
	const size = 8
	switch {
	case !w.reading:
		w.data = binary.LittleEndian.AppendUint64(w.data, math.Float64bits(*f))
	case len(w.data) < size:
		w.fail(errShort)
	default:
		*f, w.data = math.Float64frombits(binary.LittleEndian.Uint64(w.data)), w.data[size:]
	}
}

// length carries the number of things that follow. Each takes a byte or more, so
// a false length cannot ask for much memory.
func (w *wire) length(n int) int {
	if integer(w, &n); w.reading && (w.err != nil || n < 0 || n > len(w.data)) {
		w.fail(errShort)
		return 0
	}
	return n
}

// bytes reads without copying.
func (w *wire) bytes(b *[]byte) {
	if n := w.length(len(*b)); w.reading {
		*b, w.data = w.data[:n:n], w.data[n:]
	} else {
		w.data = append(w.data, *b...)
	}
}

func (w *wire) text(s *string) {
	if n := w.length(len(*s)); w.reading {
		*s, w.data = string(w.data[:n]), w.data[n:]
	} else {
		w.data = append(w.data, *s...)
	}
}

func list[T any](w *wire, items *[]T, describe func(*T)) {
	if n := w.length(len(*items)); w.reading && n > 0 {
		*items = make([]T, n)
	}
	for i := 0; i < len(*items) && w.err == nil; i++ {
		describe(&(*items)[i])
	}
}

// A table lets a message spell each value once, and refer to it by number after
// that. Number 0 is the zero value.
type table[T comparable] struct {
	read    []T
	written map[T]int
}

func (t *table[T]) carry(w *wire, value *T, spell func(*T)) {
	var none T
	if !w.reading {
		number, known := t.written[*value]
		fresh := !known && *value != none
		if fresh {
			if t.written == nil {
				t.written = map[T]int{}
			}
			number = len(t.written) + 1
			t.written[*value] = number
		}
		if integer(w, &number); fresh {
			spell(value)
		}
		return
	}
	var number int
	switch integer(w, &number); {
	case number < 0 || number > len(t.read)+1:
		w.fail(errRange)
	case number > len(t.read):
		spell(value)
		t.read = append(t.read, *value)
	case number > 0:
		*value = t.read[number-1]
	}
}
