package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/fxamacker/cbor/v2"
	"github.com/nats-io/nats.go"

	"github.com/evolve/evolve/fitness"
)

// A sharedStore is the shared bytes that a worker has of one run, and those that it is asking for.
type sharedStore struct {
	queue *queue

	mutex  sync.Mutex
	kept   *sharedCache
	asking map[fitness.Digest]chan struct{} // each is closed when its request is over
}

func newSharedStore(q *queue) *sharedStore {
	return &sharedStore{queue: q, kept: newSharedCache(sharedKept), asking: map[fitness.Digest]chan struct{}{}}
}

// keep adds bytes to the store and to a job's set.
func (s *sharedStore) keep(arrived [][]byte, found sharedSet) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, data := range arrived {
		shared := fitness.Share(data)
		found[shared.Digest] = shared
		s.kept.add(shared)
	}
}

// lookUp adds to a job's set what the store has, and gives the rest.
func (s *sharedStore) lookUp(wanted []sharedRef, found sharedSet) (lacking []sharedRef) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, ref := range wanted {
		if shared := s.kept.get(ref.Digest); shared != nil {
			found[ref.Digest] = shared
		} else if found[ref.Digest] == nil {
			lacking = append(lacking, ref)
		}
	}
	return lacking
}

// fetch completes a job's set. It waits for what other jobs are asking for, and asks for the rest.
func (s *sharedStore) fetch(ctx context.Context, job string, lacking []sharedRef, found sharedSet) error {
	for ; len(lacking) > 0; lacking = s.lookUp(lacking, found) {
		own, others, release := s.claim(lacking)
		err := s.ask(ctx, job, own, found)
		release()
		if err != nil {
			return err
		}
		for _, over := range others {
			select {
			case <-over:
			case <-ctx.Done():
				return ctx.Err()
			}
		}
	}
	return nil
}

// claim gives what no one is asking for yet, and the requests for the rest.
func (s *sharedStore) claim(lacking []sharedRef) (own []sharedRef, others []chan struct{}, release func()) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	over := make(chan struct{})
	for _, ref := range lacking {
		if other := s.asking[ref.Digest]; other != nil {
			others = append(others, other)
		} else if s.kept.get(ref.Digest) == nil {
			own, s.asking[ref.Digest] = append(own, ref), over
		}
	}
	return own, others, func() {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		for _, ref := range own {
			delete(s.asking, ref.Digest)
		}
		close(over)
	}
}

var errWithdrawn = errors.New("the run no longer wants the job")

func (s *sharedStore) ask(ctx context.Context, job string, wanted []sharedRef, found sharedSet) error {
	if len(wanted) == 0 {
		return nil
	}
	link, bytes := s.queue.link, 0
	for _, ref := range wanted {
		bytes += max(ref.Size, 0)
	}
	var reply sharedReply
	err := link.downloads.carry(ctx, bytes, func(ctx context.Context) error {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		message, err := link.conn.RequestWithContext(ctx, sharedSubject(s.queue.run, job), asCBOR(wanted))
		if err != nil {
			return link.cause(err)
		}
		return cbor.Unmarshal(message.Data, &reply)
	})
	var arrived [][]byte
	switch {
	case err != nil:
	case reply.IsWithdrawn:
		return errWithdrawn
	case reply.Failure != "":
		err = errors.New(reply.Failure)
	default:
		err = s.queue.unpack(ctx, reply.Shared, &arrived)
		s.queue.remove(context.WithoutCancel(ctx), reply.Shared.Object)
	}
	s.keep(arrived, found)
	if err == nil && slices.ContainsFunc(wanted, func(ref sharedRef) bool { return found[ref.Digest] == nil }) {
		err = errors.New("the run sent others")
	}
	if err != nil {
		return fmt.Errorf("fetching its shared bytes: %w", err)
	}
	return nil
}

// supplyShared is the run's side of [sharedStore.ask]. A reply that is lost fails the job, which is then queued again.
func (r *Runner) supplyShared(request *nats.Msg) {
	r.mutex.Lock()
	o := r.offers[jobOf(request.Subject)]
	r.mutex.Unlock()
	if o == nil {
		_ = request.Respond(asCBOR(sharedReply{IsWithdrawn: true}))
		return
	}
	all := sharedSet{}
	for i := range o.tasks {
		for _, shared := range o.tasks[i].Shared {
			all[shared.Digest] = shared
		}
	}
	var wanted []sharedRef
	var supplied [][]byte
	var reply sharedReply
	err := cbor.Unmarshal(request.Data, &wanted)
	for _, ref := range wanted {
		if shared := all[ref.Digest]; shared != nil {
			supplied = append(supplied, shared.Data)
		}
	}
	if err == nil {
		reply.Shared, err = r.queue.pack(r.currentEpoch(), supplied)
	}
	if err != nil {
		reply.Failure = err.Error()
	}
	_ = request.Respond(asCBOR(reply))
}
