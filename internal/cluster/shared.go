package cluster

import (
	"errors"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/evolve/evolve/fitness"
)

// A ledger is the run's record of the shared bytes that one worker has. The run alone
// decides what is kept and forgotten, so the worker never has to ask for any.
type ledger struct {
	entries          *simplelru.LRU[fitness.Digest, ledgerEntry]
	numbered         int
	bytes, mostBytes int
	forgotten        []int
}

type ledgerEntry struct{ number, bytes int }

func newLedger(mostBytes int) *ledger {
	const mostEntries = 1 << 14
	l := &ledger{mostBytes: mostBytes}
	l.entries, _ = simplelru.NewLRU(mostEntries, func(_ fitness.Digest, e ledgerEntry) { // fails only for a size below 1
		l.bytes, l.forgotten = l.bytes-e.bytes, append(l.forgotten, e.number)
	})
	return l
}

// pack makes a job of tasks. It reads only what never changes in their calls.
func (l *ledger) pack(tasks []*task) (j job) {
	number := func(shared *fitness.Shared) int {
		e, isKept := l.entries.Get(shared.Digest)
		if !isKept {
			e = ledgerEntry{l.numbered, len(shared.Data)}
			l.numbered, l.bytes, j.Keep = l.numbered+1, l.bytes+e.bytes, append(j.Keep, shared)
			l.entries.Add(shared.Digest, e)
		}
		return e.number
	}
	for _, t := range tasks {
		packed := packedTask{ID: t.id, Data: t.Data, Shared: make([]int, len(t.Shared))}
		for i, shared := range t.Shared {
			packed.Shared[i] = number(shared)
		}
		packed.Setup = number(t.call.setup) // last, so that it is never the oldest
		j.Tasks = append(j.Tasks, packed)
		for l.bytes > l.mostBytes+len(t.call.setup.Data) {
			l.entries.RemoveOldest()
		}
	}
	j.Forget, l.forgotten = l.forgotten, nil
	return j
}

// A store is a worker's side of a [ledger].
type store struct {
	kept     map[int]*fitness.Shared
	numbered int
}

// An unpackedTask needs the store no more.
type unpackedTask struct {
	fitness.Task
	id    taskID
	setup *fitness.Shared
}

func (s *store) unpack(j job) ([]unpackedTask, error) {
	for _, shared := range j.Keep {
		s.kept[s.numbered] = shared
		s.numbered++
	}
	tasks, isWhole := make([]unpackedTask, len(j.Tasks)), true
	find := func(number int) *fitness.Shared {
		isWhole = isWhole && s.kept[number] != nil
		return s.kept[number]
	}
	for i, packed := range j.Tasks {
		tasks[i] = unpackedTask{fitness.Task{Data: packed.Data}, packed.ID, find(packed.Setup)}
		for _, number := range packed.Shared {
			tasks[i].Shared = append(tasks[i].Shared, find(number))
		}
	}
	for _, number := range j.Forget {
		delete(s.kept, number)
	}
	if !isWhole {
		return nil, errors.New("a task shares bytes that were not sent")
	}
	return tasks, nil
}
