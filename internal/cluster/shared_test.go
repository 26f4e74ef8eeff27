package cluster

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/evolve/evolve/fitness"
)

// However tasks are cut into jobs and whatever is forgotten, a worker gets the tasks that were sent.
func TestPackedTasksArriveWholeWithinTheMemoryBound(t *testing.T) {
	t.Parallel()
	chance, packer := rand.New(rand.NewPCG(1, 2)), newPacker()
	var blobs []*fitness.Shared
	for i := range 40 {
		blobs = append(blobs, fitness.Share(noise(i, chance.IntN(300))))
	}
	isSame := func(a, b *fitness.Shared) bool { return a.Digest == b.Digest && slices.Equal(a.Data, b.Data) }
	c := &call{setup: fitness.Share(noise(-1, 5000))}
	for _, bound := range []int{0, 1000, 1 << 20} {
		ledger, store, sent := newLedger(bound), store{kept: map[int]*fitness.Shared{}}, map[fitness.Digest]int{}
		for range 200 {
			tasks := make([]*task, 1+chance.IntN(6))
			for i := range tasks {
				tasks[i] = &task{Task: fitness.Task{Data: noise(i, 4)}, id: taskID{Call: 1, Index: i}, call: c}
				for range chance.IntN(8) {
					tasks[i].Shared = append(tasks[i].Shared, blobs[chance.IntN(len(blobs))])
				}
			}
			var j job
			if err := packer.unpack(packer.pack(ledger.pack(tasks)), &j); err != nil {
				t.Fatal(err)
			}
			got, err := store.unpack(j)
			if err != nil || !slices.EqualFunc(tasks, got, func(a *task, b unpackedTask) bool {
				return a.id == b.id && isSame(c.setup, b.setup) && slices.Equal(a.Data, b.Data) && slices.EqualFunc(a.Shared, b.Shared, isSame)
			}) {
				t.Fatalf("within %d bytes, other tasks arrived (%v)", bound, err)
			}
			kept := -len(c.setup.Data)
			for _, shared := range store.kept {
				kept += len(shared.Data)
			}
			if kept > bound {
				t.Fatalf("%d bytes are kept, of at most %d", kept, bound)
			}
			for _, shared := range j.Keep {
				if sent[shared.Digest]++; sent[shared.Digest] > 1 && (bound == 1<<20 || isSame(shared, c.setup)) {
					t.Fatalf("within %d bytes, %d were sent twice", bound, len(shared.Data))
				}
			}
		}
	}
}
