package cluster

import (
	"errors"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/evolve/evolve/fitness"
)

// A bundle is the tasks of one job.
type bundle struct {
	Tasks   []bundledTask
	Shared  []sharedRef // all that its tasks share, each once
	Carried [][]byte    // those of them that no earlier job had
}

type bundledTask struct {
	_      struct{} `cbor:",toarray"`
	Data   []byte
	Shared []int // places in the bundle's list
}

type sharedRef struct {
	_      struct{} `cbor:",toarray"`
	Digest fitness.Digest
	Size   int
}

// newBundle carries the shared bytes that are not in queued, and adds them to it.
func newBundle(tasks []task, queued *sharedCache) (b bundle) {
	places := map[fitness.Digest]int{}
	for i := range tasks {
		bundled := bundledTask{Data: tasks[i].Data, Shared: make([]int, len(tasks[i].Shared))}
		for k, shared := range tasks[i].Shared {
			place, isListed := places[shared.Digest]
			if !isListed {
				place, places[shared.Digest] = len(b.Shared), len(b.Shared)
				b.Shared = append(b.Shared, sharedRef{Digest: shared.Digest, Size: len(shared.Data)})
				if queued.get(shared.Digest) == nil {
					queued.add(shared)
					b.Carried = append(b.Carried, shared.Data)
				}
			}
			bundled.Shared[k] = place
		}
		b.Tasks = append(b.Tasks, bundled)
	}
	return b
}

// A sharedSet is the shared bytes that one job has so far.
type sharedSet map[fitness.Digest]*fitness.Shared

// tasks puts the bundle's tasks together again.
func (b bundle) tasks(found sharedSet) ([]fitness.Task, error) {
	tasks := make([]fitness.Task, len(b.Tasks))
	for i, bundled := range b.Tasks {
		tasks[i].Data = bundled.Data
		for _, place := range bundled.Shared {
			if place < 0 || place >= len(b.Shared) {
				return nil, errors.New("a task shares bytes that its job does not name")
			}
			tasks[i].Shared = append(tasks[i].Shared, found[b.Shared[place].Digest])
		}
	}
	return tasks, nil
}

// A worker keeps so many shared bytes for each run. The run counts on half as many,
// so that it carries them again before a sole worker has dropped them.
const (
	sharedKept    = 64 << 20
	sharedCounted = sharedKept / 2
)

// A sharedCache holds the most recently used shared bytes. It is not safe for concurrent use.
type sharedCache struct {
	entries *simplelru.LRU[fitness.Digest, *fitness.Shared]
	room    int
}

func newSharedCache(bytes int) *sharedCache {
	const bytesPerEntry = 2 << 10
	c := &sharedCache{room: bytes}
	c.entries, _ = simplelru.NewLRU(1+bytes/bytesPerEntry, func(_ fitness.Digest, dropped *fitness.Shared) { // fails only for a size below 1
		c.room += len(dropped.Data)
	})
	return c
}

// get gives nil for bytes that it does not have.
func (c *sharedCache) get(digest fitness.Digest) *fitness.Shared {
	shared, _ := c.entries.Get(digest)
	return shared
}

func (c *sharedCache) add(shared *fitness.Shared) {
	if c.get(shared.Digest) != nil {
		return
	}
	c.entries.Add(shared.Digest, shared)
	for c.room -= len(shared.Data); c.room < 0; {
		c.entries.RemoveOldest()
	}
}
