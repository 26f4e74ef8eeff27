package cluster

import (
	"context"
	"errors"
	"math"
	"sync/atomic"
	"time"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/zstd"
)

// A stream is one end of a session. It carries messages of any size in order, or finds that one is lost.
type stream[Out, In any] struct {
	link    *Link
	subject string
	session int64
	wake    chan struct{}
	// received counts the bytes that this end has had, and confirmed those that the other has.
	received, confirmed atomic.Int64
	partial             []byte
}

// A frame is a piece of a message, or is empty.
type frame struct {
	_       struct{} `cbor:",toarray"`
	Session int64
	// Sent is how many bytes its sender had sent before it, and Received how many it has had.
	Sent, Received int64
	Data           []byte
	IsLast         bool
}

const (
	// A window is how many bytes may be unconfirmed. A server drops a client for which 64 MB are waiting.
	leastWindow, mostWindow = 128 << 10, 16 << 20
	largestFrame            = leastWindow / 4
	// pulse is the time between empty frames, by which the loss of the last message shows.
	pulse = 500 * time.Millisecond
)

// windowAfter gives a second's worth, at the speed of the last pulse. Roll calls wait behind that much.
func windowAfter(confirmed int64) int64 {
	return min(max(confirmed*int64(time.Second/pulse), leastWindow), mostWindow)
}

func newStream[Out, In any](link *Link, subject string, session int64) *stream[Out, In] {
	return &stream[Out, In]{link: link, subject: subject, session: session, wake: make(chan struct{}, 1)}
}

// poke has send look for a message. It never waits.
func (s *stream[Out, In]) poke() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// send sends the messages that next has, until ctx is done.
func (s *stream[Out, In]) send(ctx context.Context, next func() (Out, bool)) {
	const otherFields = 64
	pulses := time.NewTicker(pulse)
	defer pulses.Stop()
	var unsent []byte
	var sent, told, confirmedThen int64
	window, isDue := int64(leastWindow), false
	for ctx.Err() == nil {
		if len(unsent) == 0 {
			if message, ok := next(); ok {
				unsent = s.link.packer.pack(message)
			}
		}
		room := min(window-(sent-s.confirmed.Load()), largestFrame, max(s.link.conn.MaxPayload()-otherFields, 1))
		size, received := min(len(unsent), int(max(room, 0))), s.received.Load()
		if size > 0 || isDue || received-told >= largestFrame {
			f := frame{Session: s.session, Sent: sent, Received: received, Data: unsent[:size], IsLast: size > 0 && size == len(unsent)}
			_ = s.link.conn.Publish(s.subject, asCBOR(f)) // the other end finds the gap
			unsent, sent, told, isDue = unsent[size:], sent+int64(size), received, false
			continue
		}
		select {
		case <-s.wake:
		case <-ctx.Done():
		case <-pulses.C:
			confirmed := s.confirmed.Load()
			window, confirmedThen, isDue = windowAfter(confirmed-confirmedThen), confirmed, true
		}
	}
}

// errGap is no one's fault: NATS drops what it cannot deliver.
var errGap = errors.New("a message was lost")

// receive takes the session's next frame, and gives the message that it ends, or an empty one.
// After an error the stream is of no use.
func (s *stream[Out, In]) receive(f frame) (message In, err error) {
	if f.Sent != s.received.Load() {
		return message, errGap
	}
	s.received.Add(int64(len(f.Data)))
	s.confirmed.Store(f.Received)
	s.poke()
	if s.partial = append(s.partial, f.Data...); f.IsLast {
		err = s.link.packer.unpack(s.partial, &message)
		s.partial = nil
	}
	return message, err
}

func asCBOR(value any) []byte {
	data, _ := cbor.Marshal(value) // this package's types cannot fail
	return data
}

// A packer turns messages into compressed bytes with a checksum, and back. It is safe for concurrent use.
type packer struct {
	encoder  *zstd.Encoder
	decoder  *zstd.Decoder
	decoding cbor.DecMode
}

func newPacker() (p packer) {
	// The options are valid. Outcomes are bytes of three values, so they shrink even where nothing repeats.
	p.encoder, _ = zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithAllLitEntropyCompression(true),
		zstd.WithWindowSize(1<<20), zstd.WithEncoderConcurrency(4))
	p.decoder, _ = zstd.NewReader(nil, zstd.WithDecoderMaxMemory(math.MaxInt32))
	p.decoding, _ = cbor.DecOptions{MaxArrayElements: math.MaxInt32}.DecMode()
	return p
}

func (p packer) pack(message any) []byte { return p.encoder.EncodeAll(asCBOR(message), nil) }

func (p packer) unpack(packed []byte, message any) error {
	data, err := p.decoder.DecodeAll(packed, nil)
	if err != nil {
		return err
	}
	return p.decoding.Unmarshal(data, message)
}
