package cluster

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/zstd"
	"github.com/nats-io/nats.go/jetstream"
)

// put stores bytes under a new name. No name is used twice, since a refused Put
// can leave an object that has a name but no content.
func (q *queue) put(ctx context.Context, data []byte) (name string, err error) {
	objects, err := q.link.jetStream.ObjectStore(ctx, queuePrefix+q.run)
	if err != nil {
		return "", err
	}
	options := &jetstream.ObjectMetaOptions{ChunkSize: uint32(min(q.largestInline(), 128<<10))}
	name = newID()
	err = q.link.uploads.carry(ctx, len(data), func(ctx context.Context) error {
		_, err := objects.Put(ctx, jetstream.ObjectMeta{Name: name, Opts: options}, bytes.NewReader(data))
		return err
	})
	if err != nil {
		q.remove(ctx, name)
		return "", err
	}
	return name, nil
}

func (q *queue) get(ctx context.Context, name string) ([]byte, error) {
	if err := q.link.fetching.Acquire(ctx, 1); err != nil {
		return nil, err
	}
	defer q.link.fetching.Release(1)
	ctx, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	objects, err := q.link.jetStream.ObjectStore(ctx, queuePrefix+q.run)
	if err != nil {
		return nil, err
	}
	return objects.GetBytes(ctx, name)
}

func (q *queue) describe(ctx context.Context, name string) (*jetstream.ObjectInfo, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	objects, err := q.link.jetStream.ObjectStore(ctx, queuePrefix+q.run)
	if err != nil {
		return nil, err
	}
	return objects.GetInfo(ctx, name)
}

// remove takes an object off the server, if a name is given. What it fails to remove goes when the run ends.
// It purges the object's two subjects, since the library's Delete stores a marker, and so fails when the quota is full.
func (q *queue) remove(ctx context.Context, name string) {
	if name == "" {
		return
	}
	if object, err := q.describe(ctx, name); err == nil {
		for _, subject := range []string{".C." + object.NUID, ".M." + base64.URLEncoding.EncodeToString([]byte(name))} {
			_ = q.purge(ctx, bucketPrefix, "$O."+object.Bucket+subject)
		}
	}
}

// largestInline is the most bytes that a job or a result can carry on this server.
func (q *queue) largestInline() int {
	const otherFields = 512
	return max(min(int(q.link.conn.MaxPayload()), mostWindow/mostPulls/2)-otherFields, 1)
}

// pack compresses a value, and stores it if it is still too large for one message.
func (q *queue) pack(ctx context.Context, value any) (p payload, err error) {
	data := q.link.compressor.EncodeAll(asCBOR(value), nil)
	if len(data) <= q.largestInline() {
		return payload{Data: data}, nil
	}
	p.Object, err = q.put(ctx, data)
	return p, err
}

func (q *queue) unpack(ctx context.Context, p payload, value any) (err error) {
	data := p.Data
	if p.Object != "" {
		if data, err = q.get(ctx, p.Object); err != nil {
			return err
		}
	}
	if data, err = q.link.decompressor.DecodeAll(data, nil); err != nil {
		return err
	}
	return cbor.Unmarshal(data, value)
}

// newCompression makes a pair that is safe for concurrent use, and that checks for damage.
func newCompression() (*zstd.Encoder, *zstd.Decoder, error) {
	// Outcomes are bytes of three values, so they shrink even where nothing repeats.
	compressor, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithAllLitEntropyCompression(true),
		zstd.WithEncoderCRC(true), zstd.WithWindowSize(1<<20), zstd.WithEncoderConcurrency(4))
	decompressor, readerErr := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(1<<30))
	return compressor, decompressor, errors.Join(err, readerErr)
}
