package cluster

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/fxamacker/cbor/v2"

	"github.com/evolve/evolve/fitness"
)

// countAsQueued has no job carry some bytes, as if they had gone to another worker.
func (r *Runner) countAsQueued(shared *fitness.Shared) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.queued.add(shared)
}

// However tasks are cut into jobs and whatever is dropped, a worker that sees every job has all that they share.
func TestBundlesArriveWholeWithinTheMemoryBound(t *testing.T) {
	t.Parallel()
	const bound = 1 << 17
	chance := rand.New(rand.NewPCG(1, 2))
	var blobs []*fitness.Shared
	for i := range 150 {
		blobs = append(blobs, fitness.Share(noise(i, 8+chance.IntN(5000))))
	}
	isSame := func(a, b *fitness.Shared) bool { return a.Digest == b.Digest && slices.Equal(a.Data, b.Data) }
	queued, store, named, carried := newSharedCache(bound/2), sharedStore{kept: newSharedCache(bound)}, 0, 0
	for range 300 {
		tasks := make([]task, 1+chance.IntN(4))
		for i := range tasks {
			tasks[i].Data = noise(i, 4)
			for range chance.IntN(4) {
				tasks[i].Shared = append(tasks[i].Shared, blobs[chance.IntN(1+chance.IntN(len(blobs)))])
			}
		}
		var b bundle
		if err := cbor.Unmarshal(asCBOR(newBundle(tasks, queued)), &b); err != nil {
			t.Fatal(err)
		}
		named, carried = named+len(b.Shared), carried+len(b.Carried)
		found := sharedSet{}
		store.keep(b.Carried, found)
		if lacking := store.lookUp(b.Shared, found); len(lacking) > 0 {
			t.Fatalf("it lacks %v", lacking)
		}
		got, err := b.tasks(found)
		if err != nil || !slices.EqualFunc(tasks, got, func(a task, b fitness.Task) bool {
			return slices.Equal(a.Data, b.Data) && slices.EqualFunc(a.Shared, b.Shared, isSame)
		}) {
			t.Fatalf("other tasks arrived (%v)", err)
		}
		kept := 0
		for _, shared := range store.kept.entries.Values() {
			kept += len(shared.Data)
		}
		if kept > bound {
			t.Fatalf("%d bytes are kept", kept)
		}
	}
	if carried == named {
		t.Errorf("all %d were carried", named)
	}
}

func TestSharedBytesCrossALinkOnce(t *testing.T) {
	const blobs, size = 20, 20_000
	for name, wentElsewhere := range map[string]bool{"in jobs": false, "on request": true} {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, 0)
			runner := s.runner(nil, 0, patient())
			requests, err := runner.link.conn.SubscribeSync(sharedSubject(runner.id, "*"))
			s.must(err)
			link, proxy := s.slowLink(0, 5*time.Millisecond)
			s.signOn(link, 8)
			tasks := sharingTasks(2*blobs, blobs, size)
			for i := 0; wentElsewhere && i < blobs; i++ {
				runner.countAsQueued(tasks[i].Shared[1])
			}
			for range 3 {
				s.must(s.sign(runner, nil, tasks))
			}
			if passed := proxy.Down.Passed.Load(); passed < blobs*size || passed > blobs*size*3/2 {
				t.Errorf("%d bytes were sent, to share %d", passed, blobs*size)
			}
			if asked, _, _ := requests.Pending(); (asked > 0) != wentElsewhere {
				t.Errorf("the worker asked %d times", asked)
			}
		})
	}
}

func TestAWorkerThatJoinsLateGetsWhatAnotherWasSent(t *testing.T) {
	s := newSite(t, 0)
	runner := s.runner(nil, 0, brisk())
	tasks := sharingTasks(30, 10, 1000)
	_, leave := s.employ(Worker{Name: "first", Cores: 1, Prepare: prepareSigning})
	s.must(s.sign(runner, nil, tasks))
	leave()
	s.awaitNotice("worker first left")
	s.employ(Worker{Name: "second", Cores: 2, Prepare: prepareSigning})
	s.must(s.sign(runner, nil, tasks))
}
